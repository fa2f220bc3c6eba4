import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep, setImmediate as yieldToOthers } from 'node:timers/promises';
import type Database from 'better-sqlite3';
import type { Store } from '../store';
import { inTransaction, withSavepoints } from '../transaction';
import { oneAtATime } from '../turns';
import { type Connection, connectionTo, openSqlite } from './connection';
import { migrate } from './migrate';
import { takeWriteLock } from './write-lock';

/** Longer than a turn of the projector: whatever is let in runs while emitters wait for the lock. */
const WRITER_TURN_MS = 100;

function createPrivately(file: string): void {
  try {
    // Never open an existing file: closing it would drop this process's POSIX locks on it.
    closeSync(openSync(file, 'wx', 0o600));
  } catch (error) {
    if ((error as { code?: string }).code !== 'EEXIST') throw error;
  }
}

function openWriter(file: string): Database.Database {
  const database = openSqlite(file);
  database.pragma('busy_timeout = 0');
  database.pragma('cache_size = -16000');
  // A savepoint's journal would go to a temporary file.
  database.pragma('temp_store = MEMORY');
  return database;
}

export function sqliteStore(file: string, options: { migrations: string; copyBeforeUpgrade: boolean }): Store {
  createPrivately(file);
  const reading = openSqlite(file);
  migrate(reading, options.migrations, options.copyBeforeUpgrade);
  reading.pragma('query_only = ON');

  let writer: Connection | undefined;
  const inTurn = oneAtATime();
  const withWriter = <T>(work: (writer: Connection) => Promise<T>): Promise<T> =>
    inTurn(() => {
      if (!reading.open) throw new Error('the database is closed');
      writer ??= connectionTo(openWriter(file), yieldToOthers, WRITER_TURN_MS);
      return work(writer);
    });
  /** A snapshot's connection is kept for the next, with its prepared statements and its cache. */
  const spare: Connection[] = [];

  return {
    ...connectionTo(reading, yieldToOthers),
    transaction: (work) =>
      withWriter((connection) =>
        inTransaction(
          connection,
          () => takeWriteLock(connection),
          () => work(withSavepoints(connection)),
        ),
      ),
    async snapshot(work) {
      const connection = spare.pop() ?? connectionTo(openSqlite(file), sleep);
      try {
        return await inTransaction(
          connection,
          () => connection.run('begin'),
          () => work(connection),
        );
      } finally {
        if (spare.length === 0 && reading.open) spare.push(connection);
        else connection.database.close();
      }
    },
    scrub: () =>
      withWriter(async ({ database }) => database.pragma('wal_checkpoint(truncate)', { simple: true }) === 0),
    close: () =>
      inTurn(async () => {
        spare.pop()?.database.close();
        reading.close();
        writer?.database.close();
      }),
  };
}
