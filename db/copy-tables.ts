import { getTableColumns, getTableName } from 'drizzle-orm';
import type { SQLiteTable } from 'drizzle-orm/sqlite-core';
import * as auth from './schema/auth';
import * as connectors from './schema/connectors';
import * as evidence from './schema/evidence';
import * as findings from './schema/findings';
import * as lineage from './schema/lineage';
import * as operation from './schema/operation';
import * as register from './schema/register';
import * as views from './schema/views';
import * as watch from './schema/watch';
import type { Reader, Transaction } from './store';

const TABLES: SQLiteTable[] = [
  auth,
  connectors,
  evidence,
  findings,
  lineage,
  operation,
  register,
  views,
  watch,
].flatMap(Object.values);

/** Puts every row of `from`, a snapshot or a transaction, into a database of either engine whose log is empty. */
export async function copyTables(from: Reader, to: Transaction): Promise<void> {
  for (const table of TABLES) {
    const [name, columns] = [getTableName(table), Object.values(getTableColumns(table)).map((one) => `"${one.name}"`)];
    // A server that has started on it has left a link for the first admin, and its notes.
    if ((await to.connection.execute(`select 1 from ${name} limit 1`, [], 'all')).length > 0)
      await to.orm.delete(table);
    const insert = `insert into ${name} (${columns}) values (${columns.map(() => '?')})`;
    for await (const rows of from.connection.scan(name, columns, table === operation.exportFiles ? 1 : 500)) {
      await to.connection.executeEach(insert, rows);
      // Waits for them, so that reading does not run ahead of writing.
      await to.connection.execute('select 1', [], 'all');
    }
  }
}
