import { is } from 'drizzle-orm';
import * as pg from 'drizzle-orm/pg-core';
import { getTableConfig, SQLiteColumn, type SQLiteTable } from 'drizzle-orm/sqlite-core';
import { postgresType } from './types';

/** A run's id may be longer than a B-tree entry. */
const HASHED = ['events_by_run', 'runs_by_run_id'];

function postgresColumn(column: SQLiteColumn): pg.PgColumnBuilderBase {
  const type = postgresType(column);
  // Text is ordered by code point, as on SQLite.
  const built = pg.customType({ dataType: () => (type === 'text' ? 'text COLLATE "C"' : type) })(column.name);
  if (column.primary) built.primaryKey();
  if (column.notNull) built.notNull();
  if (column.default !== undefined) built.default(column.mapToDriverValue(column.default));
  return built;
}

/** A table of `db/schema` as drizzle-kit needs it to write PostgreSQL's migrations. */
export function postgresTable(table: SQLiteTable): pg.PgTable {
  const { name, columns, primaryKeys, indexes, uniqueConstraints, foreignKeys, checks } = getTableConfig(table);
  if (uniqueConstraints.length + foreignKeys.length + checks.length > 0)
    throw new Error(`${name} has a kind of constraint that is not carried over to PostgreSQL`);
  return pg.pgTable(name, Object.fromEntries(columns.map((one) => [one.name, postgresColumn(one)])), (own) => {
    const same = (parts: unknown[]) =>
      parts.map((one) => (is(one, SQLiteColumn) ? own[one.name] : one)) as [pg.ExtraConfigColumn];
    return [
      ...primaryKeys.map((key) => pg.primaryKey({ name: `${name}_pkey`, columns: same(key.columns) })),
      ...columns.filter((one) => one.isUnique).map((one) => pg.uniqueIndex(one.uniqueName).on(...same([one]))),
      ...indexes.map(({ config }) => {
        const method = HASHED.includes(config.name) ? 'hash' : 'btree';
        const index = (config.unique ? pg.uniqueIndex : pg.index)(config.name).using(method, ...same(config.columns));
        return config.where ? index.where(config.where) : index;
      }),
    ];
  });
}
