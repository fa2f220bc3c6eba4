import { getTableColumns, getTableName } from 'drizzle-orm';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import { amongParameter } from './dialect';
import type { Reader } from './store';

export type RowReader<Row> = (db: Reader, values: Iterable<string>) => Promise<Row[]>;

/** The query builder takes longer to map a row than the database to find it. */
function reader<Table extends SQLiteTable>(
  table: Table,
  filter: string,
): { read(db: Reader, parameters: unknown[]): Promise<unknown[][]>; rowOf(cells: unknown[]): Table['$inferSelect'] } {
  const columns = Object.entries<SQLiteColumn>(getTableColumns(table));
  const names = columns.map(([, column]) => `"${column.name}"`);
  const statement = `select ${names} from ${getTableName(table)} ${filter}`;
  return {
    read: (db, parameters) => db.connection.execute(statement, parameters, 'all') as Promise<unknown[][]>,
    rowOf(cells) {
      const row: Record<string, unknown> = {};
      columns.forEach(([name, column], at) => {
        row[name] = cells[at] === null ? null : column.mapFromDriverValue(cells[at]);
      });
      return row;
    },
  };
}

/** Reads the rows whose `key` is among some values. */
export function selector<Table extends SQLiteTable>(table: Table, key: SQLiteColumn): RowReader<Table['$inferSelect']> {
  const { read, rowOf } = reader(table, `where ${amongParameter(key.name)}`);
  return async (db, values) => (await read(db, [JSON.stringify([...values])])).map(rowOf);
}

/**
 * Reads a table whose first column is its key. A row that is as it was at the last reading stays the same object, so
 * that what was worked out from it can be kept. Callers must not change it.
 */
export function wholeTable<Table extends SQLiteTable>(table: Table): (db: Reader) => Promise<Table['$inferSelect'][]> {
  const { read, rowOf } = reader(table, '');
  const known = new Map<unknown, { cells: unknown[]; row: Table['$inferSelect'] }>();
  return async (db) => {
    const all = await read(db, []);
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
