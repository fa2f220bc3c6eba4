import { getTableColumns, getTableName } from 'drizzle-orm';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import { amongParameter } from './dialect';
import type { Reader } from './store';

export type RowReader<Row> = (db: Reader, values: Iterable<string>) => Promise<Row[]>;

/** Reads the rows whose `key` is among some values. The query builder takes longer to map a row than SQLite to find it. */
export function selector<Table extends SQLiteTable>(table: Table, key: SQLiteColumn): RowReader<Table['$inferSelect']> {
  const columns = Object.entries<SQLiteColumn>(getTableColumns(table));
  const names = columns.map(([, column]) => `"${column.name}"`);
  const statement = `select ${names} from ${getTableName(table)} where ${amongParameter(key.name)}`;
  return async (db, values) => {
    const rows = (await db.connection.execute(statement, [JSON.stringify([...values])], 'all')) as unknown[][];
    return rows.map((cells) => {
      const row: Record<string, unknown> = {};
      columns.forEach(([name, column], at) => {
        row[name] = cells[at] === null ? null : column.mapFromDriverValue(cells[at]);
      });
      return row;
    });
  };
}
