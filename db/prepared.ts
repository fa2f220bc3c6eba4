import { withoutQuery } from './engine';
import type { Orm, Reader, StoredRow, Transaction } from './store';

interface Prepared<Result> {
  execute(values: StoredRow): Promise<Result>;
}
export type Preparable<Result> = { prepare(): Prepared<Result> };
type Build<Result> = (orm: Orm) => Preparable<Result>;

/** A query with `sql.placeholder`s, built once per connection. Building one takes longer than running it. */
export function prepared<Result>(build: Build<Result>): (db: Reader, values?: object) => Promise<Result> {
  const built = new WeakMap<Orm, Prepared<Result>>();
  return ({ orm }, values = {}) => {
    const query = built.get(orm) ?? build(orm).prepare();
    built.set(orm, query);
    return query.execute(values as StoredRow).catch((error) => Promise.reject(withoutQuery(error)));
  };
}

/** Waits for statements that went to PostgreSQL in one round trip. The first failure is the cause of any after it. */
export async function allInTurn(statements: Promise<unknown>[]): Promise<void> {
  for (const result of await Promise.allSettled(statements)) if (result.status === 'rejected') throw result.reason;
}

/** Runs a query once for each row, whose fields fill its placeholders. */
export function forEachRow<Row extends object>(build: Build<unknown>): (tx: Transaction, rows: Row[]) => Promise<void> {
  const query = prepared(build);
  return async (tx, rows) => {
    if (tx.engine === 'sqlite') {
      for (const row of rows) await query(tx, row);
      return;
    }
    await allInTurn(rows.map((row) => query(tx, row)));
  };
}
