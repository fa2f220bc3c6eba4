import { getTableColumns, getTableName } from 'drizzle-orm';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import { amongParameter } from './dialect';
import type { Reader } from './store';

export type RowReader<Row> = (db: Reader, values: Iterable<string>) => Promise<Row[]>;

/** The query builder takes longer to map a row than the database to find it. */
function reader<Table extends SQLiteTable>(
  table: Table,
  filter: string,
): (db: Reader, parameters: unknown[]) => Promise<Table['$inferSelect'][]> {
  const columns = Object.entries<SQLiteColumn>(getTableColumns(table));
  const names = columns.map(([, column]) => `"${column.name}"`);
  const statement = `select ${names} from ${getTableName(table)} ${filter}`;
  return async (db, parameters) => {
    const rows = (await db.connection.execute(statement, parameters, 'all')) as unknown[][];
    return rows.map((cells) => {
      const row: Record<string, unknown> = {};
      columns.forEach(([name, column], at) => {
        row[name] = cells[at] === null ? null : column.mapFromDriverValue(cells[at]);
      });
      return row;
    });
  };
}

/** Reads the rows whose `key` is among some values. */
export function selector<Table extends SQLiteTable>(table: Table, key: SQLiteColumn): RowReader<Table['$inferSelect']> {
  const read = reader(table, `where ${amongParameter(key.name)}`);
  return (db, values) => read(db, [JSON.stringify([...values])]);
}

export function wholeTable<Table extends SQLiteTable>(table: Table): (db: Reader) => Promise<Table['$inferSelect'][]> {
  const read = reader(table, '');
  return (db) => read(db, []);
}
