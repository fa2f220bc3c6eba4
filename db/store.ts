import { drizzle, type SqliteRemoteDatabase } from 'drizzle-orm/sqlite-proxy';
import type { Connection, Engine } from './engine';

/** Something to read from. Only `db/` looks inside. */
export interface Reader {
  orm: SqliteRemoteDatabase;
  connection: Connection;
  /** One object for a store and all its snapshots, under which readings may be kept. A transaction has none. */
  origin?: object;
}

export interface Transaction extends Reader {
  /** Runs `work`; if it throws, undoes its writes alone and returns the error. */
  attempt<T>(work: () => Promise<T>): Promise<{ value: T } | { error: unknown }>;
}

export interface Store extends Reader {
  transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T>;
  snapshot<T>(work: (reader: Reader) => Promise<T>): Promise<T>;
  version(): Promise<string>;
  scrub(): Promise<boolean>;
  close(): Promise<void>;
}

function readerOn(connection: Connection, origin?: object): Reader {
  const orm = drizzle(async (text, values, method) => ({ rows: await connection.execute(text, values, method) }));
  return { orm, connection, origin };
}

function transactionOn(connection: Connection): Transaction {
  const run = (statement: string): Promise<unknown> => connection.execute(statement, [], 'run');
  return {
    ...readerOn(connection),
    async attempt(work) {
      // Not waited for: the engine may still be writing what came before.
      const saved = run('savepoint attempt').then(
        () => null,
        (error: unknown) => ({ error }),
      );
      try {
        const value = await work();
        await run('release savepoint attempt');
        return { value };
      } catch (error) {
        const unsaved = await saved;
        if (unsaved) throw unsaved.error;
        // A full disk ends the whole transaction, and the savepoint with it.
        await run('rollback to savepoint attempt').catch(() => Promise.reject(error));
        await run('release savepoint attempt');
        return { error };
      }
    },
  };
}

export function storeOn(engine: Engine): Store {
  return {
    ...readerOn(engine.reader, engine),
    transaction: (work) => engine.write((connection) => work(transactionOn(connection))),
    snapshot: (work) => engine.snapshot((connection) => work(readerOn(connection, engine))),
    version: () => engine.version(),
    scrub: () => engine.scrub(),
    close: () => engine.close(),
  };
}
