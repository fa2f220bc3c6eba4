import type { SQLiteTable } from 'drizzle-orm/sqlite-core';
import { storedInserter } from './row-writer';
import * as auth from './schema/auth';
import * as connectors from './schema/connectors';
import * as evidence from './schema/evidence';
import * as findings from './schema/findings';
import * as lineage from './schema/lineage';
import * as operation from './schema/operation';
import * as readModels from './schema/read-models';
import * as register from './schema/register';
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
  readModels,
  watch,
].flatMap(Object.values);

/** Puts every row of `from`, a snapshot or a transaction, into a database of either engine whose log is empty. */
export async function copyTables(from: Reader, to: Transaction): Promise<void> {
  for (const table of TABLES) {
    // A server that has started on it has left a link for the first admin, and its notes.
    if ((await to.orm.$count(table)) > 0) await to.orm.delete(table);
    const insert = storedInserter(table);
    for await (const rows of from.scan(
      table,
      table === operation.exportFiles || table === operation.attachmentFiles ? 1 : 500,
    ))
      await insert(to, rows);
  }
}
