export type Method = 'run' | 'all' | 'values' | 'get';

export interface Connection {
  /** Rows come back as arrays of column values. */
  execute(statement: string, parameters: unknown[], method: Method): Promise<unknown[]>;
  executeEach(statement: string, parameterRows: unknown[][]): Promise<void>;
}

/** All that a database has to offer. */
export interface Engine {
  /** Sees committed data only. */
  reader: Connection;
  /** Writers run one at a time, across processes too, and the commit is on disk when this resolves. */
  write<T>(work: (connection: Connection) => Promise<T>): Promise<T>;
  /** Every read inside sees the same moment. */
  snapshot<T>(work: (connection: Connection) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}
