import type { SQLiteTable } from 'drizzle-orm/sqlite-core';
import type { SqliteRemoteDatabase } from 'drizzle-orm/sqlite-proxy';
import type { Visibility } from './visibility';

/** The part of the query builder that both engines' drivers have. Await a query: `get`, `all` and `run` are SQLite's. */
export type Orm = Pick<
  SqliteRemoteDatabase,
  'select' | 'selectDistinct' | 'insert' | 'update' | 'delete' | 'with' | '$with' | '$count'
>;

/** A row as the driver takes and gives it: JSON is text, and a boolean is a number. */
export type StoredRow = Record<string, unknown>;

/** Something to read from. Only `db/` looks inside. */
export interface Reader {
  engine: 'sqlite' | 'postgres';
  orm: Orm;
  visibility: Visibility;
  /** For what the builder cannot say, such as a savepoint. It takes no parameters. */
  run(statement: string): Promise<void>;
  /** SQLite's alone: runs a statement once for each list of values, without the builder's work on each. */
  runEach?(statement: string, values: unknown[][]): Promise<void>;
  /** All of a table's rows, a few at a time. Only in a snapshot or a transaction. */
  scan(table: SQLiteTable, rowsAtOnce: number): AsyncIterable<StoredRow[]>;
}

export interface Transaction extends Reader {
  /** Runs `work`; if it throws, undoes its writes alone and returns the error. */
  attempt<T>(work: () => Promise<T>): Promise<{ value: T } | { error: unknown }>;
}

/** Read directly, it shows committed data only. */
export interface Store extends Reader {
  /** Writers run one at a time, across processes too, and the commit is on disk when this resolves. */
  transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T>;
  /** Every read inside sees the same moment. */
  snapshot<T>(work: (reader: Reader) => Promise<T>): Promise<T>;
  /** Removes the copies of overwritten data that the engine keeps for itself. False if a reader is in the way. */
  scrub(): Promise<boolean>;
  close(): Promise<void>;
}
