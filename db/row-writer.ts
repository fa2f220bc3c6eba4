import { getTableColumns, getTableName } from 'drizzle-orm';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import type { Transaction } from './store';

export type RowWriter<Row> = (tx: Transaction, rows: Iterable<Row>) => Promise<void>;

/** Inserts sets of rows with one prepared statement. The query builder would write new SQL for every batch. */
export function inserter<Table extends SQLiteTable>(
  table: Table,
  onConflict = '',
  alreadyText: string[] = [],
): RowWriter<Table['$inferSelect']> {
  const columns = Object.entries<SQLiteColumn>(getTableColumns(table));
  const converted = new Set(
    columns
      .filter(([key, { dataType }]) => (dataType === 'json' || dataType === 'boolean') && !alreadyText.includes(key))
      .map(([key]) => key),
  );
  const names = columns.map(([, column]) => `"${column.name}"`);
  const statement = `insert into ${getTableName(table)} (${names}) values (${names.map(() => '?')}) ${onConflict}`;
  return async (tx, rows) => {
    const values = Array.from(rows, (row: Record<string, unknown>) =>
      columns.map(([key, column]) => {
        const value = row[key] ?? null;
        return value === null || !converted.has(key) ? value : column.mapToDriverValue(value);
      }),
    );
    if (values.length > 0) await tx.connection.executeEach(statement, values);
  };
}

/** Inserts rows, and overwrites `changing` where a row with the same `key` exists. */
export function upserter<Table extends SQLiteTable>(
  table: Table,
  key: SQLiteColumn[],
  changing: SQLiteColumn[],
): RowWriter<Table['$inferSelect']> {
  const assignments = changing.map(({ name }) => `"${name}" = excluded."${name}"`);
  return inserter(table, `on conflict (${key.map(({ name }) => `"${name}"`)}) do update set ${assignments}`);
}

export const KEEP_EXISTING = 'on conflict do nothing';
