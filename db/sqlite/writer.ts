import { setTimeout as sleep } from 'node:timers/promises';
import type { Connection } from '../engine';
import { connectionTo, openSqlite } from './connection';

export const BEGIN = 'begin immediate';

const LOCK_WAIT_MS = 30_000;

export interface Writer extends Connection {
  close(): Promise<void>;
}

/** The one connection of a process that writes. */
export function openWriter(file: string): Writer {
  const database = openSqlite(file);
  database.pragma('busy_timeout = 0');
  database.pragma('cache_size = -16000');

  // A savepoint's journal would go to a temporary file.
  database.pragma('temp_store = MEMORY');
  const connection = connectionTo(database);
  return {
    ...connection,
    async execute(statement, parameters, method) {
      // SQLite's own wait for the lock backs off so far that it misses the gaps between another process's commits.
      for (const deadline = Date.now() + LOCK_WAIT_MS; ; await sleep(1)) {
        try {
          return await connection.execute(statement, parameters, method);
        } catch (error) {
          const busy = (error as { code?: string }).code?.startsWith('SQLITE_BUSY');
          if (statement !== BEGIN || !busy || Date.now() > deadline) throw error;
        }
      }
    },
    close: async () => void database.close(),
  };
}
