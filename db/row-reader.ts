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

/**
 * Reads a table whose first column is its key. A row that is as it was at the last reading stays the same object, so
 * that what was worked out from it can be kept. Callers must not change it.
 */
export function wholeTable<Table extends SQLiteTable>(table: Table): (db: Reader) => Promise<Table['$inferSelect'][]> {
  const columns = Object.entries<SQLiteColumn>(getTableColumns(table));
  const read = prepared((orm) => orm.select(storedColumns(table)).from<SQLiteTable>(table));
  const rowOf = (cells: unknown[]): Table['$inferSelect'] =>
    Object.fromEntries(
      columns.map(([name, column], at) => [name, cells[at] === null ? null : column.mapFromDriverValue(cells[at])]),
    );
  const known = new Map<unknown, { cells: unknown[]; row: Table['$inferSelect'] }>();
  return async (db) => {
    const all = (await read(db)).map(Object.values);
    const rows = all.map((cells) => {
      const held = known.get(cells[0]);
      if (held?.cells.every((cell, at) => cell === cells[at])) return held.row;
      const row = rowOf(cells);
      known.set(cells[0], { cells, row });
      return row;
    });
    // Some rows have gone.
    if (known.size > rows.length) known.clear();
    return rows;
  };
}
