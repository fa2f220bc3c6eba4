export type Method = 'run' | 'all' | 'values' | 'get';

export interface Connection {
  /** Rows come back as arrays of column values. */
  execute(statement: string, parameters: unknown[], method: Method): Promise<unknown[]>;
  /** It may resolve before the rows are written. A failure then fails the transaction's next statement. */
  executeEach(statement: string, parameterRows: unknown[][]): Promise<void>;
  /** All of a table's rows as stored, a few at a time. Only in a snapshot or a transaction. */
  scan(table: string, columns: string[], rowsAtOnce: number): AsyncIterable<unknown[][]>;
}

/** All that a database has to offer. */
export interface Engine {
  /** Sees committed data only. */
  reader: Connection;
  /** Writers run one at a time, across processes too, and the commit is on disk when this resolves. */
  write<T>(work: (connection: Connection) => Promise<T>): Promise<T>;
  /** Every read inside sees the same moment. */
  snapshot<T>(work: (connection: Connection) => Promise<T>): Promise<T>;
  /** Changes with every commit, whichever process made it. */
  version(): Promise<string>;
  /** Removes the copies of overwritten data that the engine keeps for itself. False if a reader is in the way. */
  scrub(): Promise<boolean>;
  close(): Promise<void>;
}

export const UNREACHABLE = 'DATABASE_UNREACHABLE';

/** PostgreSQL's: a lost connection, no resources, a shutdown, I/O, a lock or a session that timed out, and a standby. */
const STORAGE_FAULT = new RegExp(
  `^(SQLITE_(FULL|IOERR|BUSY|CANTOPEN|NOMEM)|${UNREACHABLE}|08|53|57|58|55P03|25P03|25006)`,
);

/** The disk is full or failing, or the database is out of reach: no fault of the data, and worth a retry. */
export function isStorageFault(error: unknown): boolean {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  return STORAGE_FAULT.test(String(code)) || (cause !== undefined && isStorageFault(cause));
}
