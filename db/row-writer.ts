import { getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn, SQLiteTable } from 'drizzle-orm/sqlite-core';
import { among } from './dialect';
import { postgresType } from './postgres/types';
import { binaryArray } from './postgres/values';
import { allInTurn, prepared } from './prepared';
import type { Orm, StoredRow, Transaction } from './store';

export type RowWriter<Row> = (tx: Transaction, rows: Iterable<Row>) => Promise<void>;

export const KEEP_EXISTING = 'keep-existing';

/** How a row is merged into the one that has its key. It takes no parameters. */
export interface Merge<Table extends SQLiteTable> {
  target: SQLiteColumn[];
  set: { [Field in keyof Table['$inferSelect']]?: SQL };
  setWhere?: SQL;
}
type OnConflict<Table extends SQLiteTable> = typeof KEEP_EXISTING | Merge<Table>;

/** In a `Merge`, the column's value in the new row. */
export const excluded = (column: SQLiteColumn): SQL => sql`excluded.${sql.identifier(column.name)}`;

const ROWS_AT_ONCE = 500;

/** A row's values in the order of its table's columns, as the driver takes them. */
type Cells = unknown[];

/** One statement of PostgreSQL's may not merge into a row twice. */
function* batches(rows: Cells[], key: number[]): Generator<Cells[]> {
  let batch = new Map<unknown, Cells>();
  for (const row of rows) {
    const id = key.length > 0 ? key.map((at) => row[at]).join('\n') : row;
    if (batch.has(id) || batch.size === ROWS_AT_ONCE) {
      yield [...batch.values()];
      batch = new Map();
    }
    batch.set(id, row);
  }
  yield [...batch.values()];
}

/** Inserts into SQLite row by row, and into PostgreSQL an array per column. */
function rowsInserter<Table extends SQLiteTable>(
  table: Table,
  onConflict: OnConflict<Table> | undefined,
  cellOf: (value: unknown, column: SQLiteColumn) => unknown,
): RowWriter<StoredRow> {
  const columns = Object.entries<SQLiteColumn>(getTableColumns(table));
  const merge = typeof onConflict === 'object' ? onConflict : undefined;
  const key = columns.flatMap(([, column], at) => (merge?.target.includes(column) ? at : []));
  const insert = (orm: Orm, source: SQL) => {
    const query = orm.insert<SQLiteTable>(table).select(source);
    if (merge) return query.onConflictDoUpdate(merge);
    return onConflict ? query.onConflictDoNothing() : query;
  };
  const arrays = columns.map(([, column], at) => sql`${sql.placeholder(`${at}`)}::${sql.raw(postgresType(column))}[]`);
  const insertArrays = prepared((orm) => insert(orm, sql`select * from unnest${arrays}`));
  let insertOne: string | undefined;
  return async (tx, given) => {
    const rows = [...given].map((row) => columns.map(([field, column]) => cellOf(row[field] ?? null, column)));
    if (rows.length === 0) return;
    if (tx.runEach) {
      insertOne ??= insert(tx.orm, sql`values ${columns.map(() => sql`?`)}`).toSQL().sql;
      return tx.runEach(insertOne, rows);
    }
    await allInTurn(
      Array.from(batches(rows, key), (batch) =>
        insertArrays(
          tx,
          columns.map(([, column], at) =>
            binaryArray(
              postgresType(column),
              batch.map((row) => row[at]),
            ),
          ),
        ),
      ),
    );
  };
}

/** Inserts rows that are as the driver takes them. */
export function storedInserter<Table extends SQLiteTable>(
  table: Table,
  onConflict?: OnConflict<Table>,
): RowWriter<StoredRow> {
  return rowsInserter(table, onConflict, (value) => value);
}

/** Inserts sets of rows of any size. `insert().values(rows)` would write and prepare new SQL for every set. */
export function inserter<Table extends SQLiteTable>(
  table: Table,
  onConflict?: OnConflict<Table>,
): RowWriter<Table['$inferSelect']> {
  return rowsInserter(table, onConflict, (value, column) => (value === null ? null : column.mapToDriverValue(value)));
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
