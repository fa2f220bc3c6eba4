import { getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import { among } from './dialect';
import { postgresType } from './postgres/types';
import { forEachRow, prepared } from './prepared';
import type { Orm, StoredRow, Transaction } from './store';

export type RowWriter<Row> = (tx: Transaction, rows: Iterable<Row>) => Promise<void>;

export const KEEP_EXISTING = 'keep-existing';

/** How a row is merged into the one that has its key. */
export interface Merge<Table extends SQLiteTable> {
  target: SQLiteColumn[];
  set: { [Field in keyof Table['$inferSelect']]?: SQL };
  setWhere?: SQL;
}
type OnConflict<Table extends SQLiteTable> = typeof KEEP_EXISTING | Merge<Table>;

/** In a `Merge`, the column's value in the new row. */
export const excluded = (column: SQLiteColumn): SQL => sql`excluded.${sql.identifier(column.name)}`;

const ROWS_AT_ONCE = 500;

/** One statement of PostgreSQL's may not merge into a row twice. */
function* batches(rows: StoredRow[], key: string[]): Generator<StoredRow[]> {
  let batch = new Map<unknown, StoredRow>();
  for (const row of rows) {
    const id = key.length > 0 ? key.map((field) => row[field]).join('\n') : row;
    if (batch.has(id) || batch.size === ROWS_AT_ONCE) {
      yield [...batch.values()];
      batch = new Map();
    }
    batch.set(id, row);
  }
  yield [...batch.values()];
}

/** Inserts rows that are as the driver takes them: into SQLite one by one, into PostgreSQL as an array per column. */
export function storedInserter<Table extends SQLiteTable>(
  table: Table,
  onConflict?: OnConflict<Table>,
): (tx: Transaction, rows: StoredRow[]) => Promise<void> {
  const columns = Object.entries<SQLiteColumn>(getTableColumns(table));
  const merge = typeof onConflict === 'object' ? onConflict : undefined;
  const key = columns.filter(([, column]) => merge?.target.includes(column)).map(([field]) => field);
  const insert = (source: SQL) => (orm: Orm) => {
    const query = orm.insert<SQLiteTable>(table).select(source);
    if (merge) return query.onConflictDoUpdate(merge);
    return onConflict ? query.onConflictDoNothing() : query;
  };
  const arrays = columns.map(([field, column]) => sql`${sql.placeholder(field)}::${sql.raw(postgresType(column))}[]`);
  const insertEach = forEachRow(insert(sql`values ${columns.map(([field]) => sql.placeholder(field))}`));
  const insertArrays = prepared(insert(sql`select * from unnest${arrays}`));
  return async (tx, rows) => {
    if (tx.engine === 'sqlite' || rows.length < 2) return insertEach(tx, rows);
    for (const batch of batches(rows, key))
      await insertArrays(tx, Object.fromEntries(columns.map(([field]) => [field, batch.map((row) => row[field])])));
  };
}

/** Inserts sets of rows of any size. `insert().values(rows)` would write and prepare new SQL for every set. */
export function inserter<Table extends SQLiteTable>(
  table: Table,
  onConflict?: OnConflict<Table>,
): RowWriter<Table['$inferSelect']> {
  const columns = Object.entries<SQLiteColumn>(getTableColumns(table));
  const insert = storedInserter(table, onConflict);
  const stored = (row: StoredRow): StoredRow => {
    const cells: StoredRow = {};
    for (const [field, column] of columns) {
      const value = row[field] ?? null;
      cells[field] = value === null ? null : column.mapToDriverValue(value);
    }
    return cells;
  };
  return (tx, rows) => insert(tx, Array.from(rows, stored));
}

/** Inserts rows, and overwrites `changing` where a row with the same `key` exists. */
export function upserter<Table extends SQLiteTable>(
  table: Table,
  key: SQLiteColumn[],
  changing: SQLiteColumn[],
): RowWriter<Table['$inferSelect']> {
  const set: Merge<Table>['set'] = {};
  for (const [field, column] of Object.entries<SQLiteColumn>(getTableColumns(table)))
    if (changing.includes(column)) set[field as keyof typeof set] = excluded(column);
  return inserter(table, { target: key, set });
}

/** Puts these rows in the place of all that have one of these keys. */
export function replacer<Table extends SQLiteTable>(
  table: Table,
  key: SQLiteColumn,
): (tx: Transaction, keys: string[], rows: Iterable<Table['$inferSelect']>) => Promise<void> {
  const insert = inserter(table);
  const remove = prepared((orm) => orm.delete(table).where(among(key, sql.placeholder('keys'))));
  return async (tx, keys, rows) => {
    if (keys.length > 0) await remove(tx, { keys });
    await insert(tx, rows);
  };
}
