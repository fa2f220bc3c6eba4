// What drizzle-kit reads for PostgreSQL. It takes each table as an export, and only CommonJS can work those out.
const { readdirSync } = require('node:fs');
const { getTableName, isTable } = require('drizzle-orm');
const { postgresTable } = require('./table.ts');

for (const file of readdirSync('db/schema')) {
  const tables = Object.values(require(`../schema/${file}`)).filter(isTable);
  for (const table of tables) exports[getTableName(table)] = postgresTable(table);
}
