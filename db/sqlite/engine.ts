import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type Database from 'better-sqlite3';
import type { Connection, Engine } from '../engine';
import { connectionTo, openSqlite } from './connection';
import { migrate } from './migrate';

const LOCK_WAIT_MS = 30_000;

/** SQLite's own wait for another process would block the event loop, so we wait ourselves. */
async function takeWriteLock(database: Database.Database): Promise<void> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      database.exec('begin immediate');
      return;
    } catch (error) {
      const busy = (error as { code?: string }).code?.startsWith('SQLITE_BUSY');
      if (!busy || Date.now() > deadline) throw error;
      await sleep(1);
    }
  }
}

function createPrivately(file: string): void {
  try {
    // Never open an existing file: closing it would drop this process's POSIX locks on it.
    closeSync(openSync(file, 'wx', 0o600));
  } catch (error) {
    if ((error as { code?: string }).code !== 'EEXIST') throw error;
  }
}

const TURN_MS = 10;

/** A long read lets waiting requests in between its statements. Only a snapshot can, without seeing their writes. */
function takingTurns(connection: Connection): Connection {
  let since = performance.now();
  return {
    ...connection,
    async execute(...call) {
      if (performance.now() - since > TURN_MS) {
        await sleep(0);
        since = performance.now();
      }
      return connection.execute(...call);
    },
  };
}

export function sqliteEngine(file: string, migrationsFolder: string, copyBeforeUpgrade = false): Engine {
  createPrivately(file);
  const writing = openSqlite(file);
  migrate(writing, migrationsFolder, copyBeforeUpgrade);
  writing.pragma('busy_timeout = 0');
  // Every commit touches the same index pages. Fewer checkpoints copy them less often.
  writing.pragma('wal_autocheckpoint = 4000');
  // A savepoint's journal would go to a temporary file.
  writing.pragma('temp_store = MEMORY');
  const reading = openSqlite(file);
  reading.pragma('query_only = ON');
  const writer = connectionTo(writing);
  let lastWrite: Promise<unknown> = Promise.resolve();

  return {
    reader: connectionTo(reading),
    write(work) {
      const result = lastWrite.then(async () => {
        await takeWriteLock(writing);
        try {
          const value = await work(writer);
          writing.exec('commit');
          return value;
        } finally {
          if (writing.inTransaction) writing.exec('rollback');
        }
      });
      lastWrite = result.catch(() => undefined);
      return result;
    },
    async snapshot(work) {
      const database = openSqlite(file);
      try {
        database.exec('begin');
        return await work(takingTurns(connectionTo(database)));
      } finally {
        database.close();
      }
    },
    version: async () => String(reading.pragma('data_version', { simple: true })),
    scrub() {
      const result = lastWrite.then(
        () => (writing.pragma('wal_checkpoint(TRUNCATE)') as { busy: number }[])[0]?.busy === 0,
      );
      lastWrite = result.catch(() => undefined);
      return result;
    },
    async close() {
      await lastWrite;
      reading.close();
      writing.close();
    },
  };
}
