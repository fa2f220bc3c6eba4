import { getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import { among } from './dialect';
import { prepared } from './prepared';
import type { Reader } from './store';

export type RowReader<Row> = (db: Reader, values: Iterable<string>) => Promise<Row[]>;

/** Reads the rows whose `key` is among some values. */
export function selector<Table extends SQLiteTable>(table: Table, key: SQLiteColumn): RowReader<Table['$inferSelect']> {
  const select = prepared((orm) =>
    orm
      .select()
      .from<SQLiteTable>(table)
      .where(among(key, sql.placeholder('keys'))),
  );
  return async (db, values) => {
    const keys = [...values];
    return keys.length > 0 ? select(db, { keys }) : [];
  };
}

/** Selects a table's columns as the driver gives them. */
export function storedColumns(table: SQLiteTable): Record<string, SQL> {
  return Object.fromEntries(Object.entries(getTableColumns(table)).map(([field, column]) => [field, sql`${column}`]));
}
