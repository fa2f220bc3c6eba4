import { getTableColumns, type Placeholder, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import { among } from './dialect';
import { type Preparable, prepared } from './prepared';
import type { Orm, Reader } from './store';

export type RowReader<Row> = (db: Reader, values: Iterable<string>) => Promise<Row[]>;

/** A prepared query about a list of values. It is not run for none. */
export function readerFor<Row>(build: (orm: Orm, values: Placeholder) => Preparable<Row[]>): RowReader<Row> {
  const select = prepared((orm) => build(orm, sql.placeholder('keys')));
  return async (db, values) => {
    const keys = [...values];
    return keys.length > 0 ? select(db, { keys }) : [];
  };
}

/** Reads the rows whose `key` is among some values. */
export function selector<Table extends SQLiteTable>(table: Table, key: SQLiteColumn): RowReader<Table['$inferSelect']> {
  return readerFor((orm, values) => orm.select().from<SQLiteTable>(table).where(among(key, values)));
}

/** Selects a table's columns as the driver gives them. */
export function storedColumns(table: SQLiteTable): Record<string, SQL> {
  return Object.fromEntries(Object.entries(getTableColumns(table)).map(([field, column]) => [field, sql`${column}`]));
}
