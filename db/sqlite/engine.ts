import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread } from 'node:worker_threads';
import type Database from 'better-sqlite3';
import type { Connection, Engine } from '../engine';
import { inTransaction, oneAtATime } from '../turns';
import { connectionTo, openSqlite } from './connection';
import { migrate } from './migrate';
import type { Writer } from './writer';
import { BEGIN, openWriter } from './writer';
import { writerThread } from './writer-thread';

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

export interface SqliteOptions {
  migrations: string;
  /** The build of `writer.worker.ts`. */
  writerProgram: string;
  copyBeforeUpgrade: boolean;
}

export function sqliteEngine(file: string, { migrations, writerProgram, copyBeforeUpgrade }: SqliteOptions): Engine {
  createPrivately(file);
  const reading = openSqlite(file);
  migrate(reading, migrations, copyBeforeUpgrade);
  reading.pragma('query_only = ON');

  let writer: Writer | undefined;
  const forget = (): void => {
    writer = undefined;
  };
  const inTurn = oneAtATime();
  const withWriter = <T>(work: (writer: Writer) => Promise<T>): Promise<T> =>
    inTurn(() => {
      if (!reading.open) throw new Error('the database is closed');
      writer ??= isMainThread ? writerThread(writerProgram, file, forget) : openWriter(file);
      return work(writer);
    });
  /** A snapshot's connection is kept for the next, with its prepared statements and its cache. */
  const spare: { database: Database.Database; connection: Connection }[] = [];

  return {
    reader: connectionTo(reading),
    write: (work) => withWriter((connection) => inTransaction(connection, BEGIN, work)),
    async snapshot(work) {
      const held = spare.pop();
      const database = held?.database ?? openSqlite(file);
      const connection = held?.connection ?? connectionTo(database);
      try {
        return await inTransaction(connection, 'begin', () => work(takingTurns(connection)));
      } finally {
        if (spare.length === 0 && reading.open) spare.push({ database, connection });
        else database.close();
      }
    },
    version: async () => String(reading.pragma('data_version', { simple: true })),
    scrub: () =>
      withWriter(
        async (connection) => (await connection.execute('pragma wal_checkpoint(truncate)', [], 'get'))[0] === 0,
      ),
    close: () =>
      inTurn(async () => {
        spare.pop()?.database.close();
        reading.close();
        await writer?.close();
      }),
  };
}
