import pg from 'pg';
import type { Connection, Engine } from '../engine';
import { inTransaction, oneAtATime } from '../turns';
import { connectionTo, named } from './connection';
import { migrate } from './migrate';
import { fromPostgres } from './values';

/**
 * Updating the one row is the write lock of all servers, which keeps the log gapless. The settings keep a receipt's
 * meaning on a server that is set not to flush, and free the lock if its holder's machine vanishes.
 */
const BEGIN_WRITE = `begin isolation level read committed;
  set local lock_timeout = '30s'; set local idle_in_transaction_session_timeout = '20s';
  select set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') = 'off';
  update nachweis_state set commits = commits + 1`;
const BEGIN_SNAPSHOT = 'begin isolation level repeatable read read only';

const ignore = (): void => {};

function poolOf(url: string, max: number): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    max,
    types: fromPostgres,
    pipeline: true,
    keepAlive: true,
    allowExitOnIdle: true,
    connectionTimeoutMillis: 30_000,
    fallback_application_name: 'nachweis',
  });
  // A lost connection fails its statements, and the pool replaces it. Unheard, the event would end the process.
  return pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
}

async function withClient<T>(pool: pg.Pool, work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
  const client = await pool.connect().catch((error) => Promise.reject(named(error)));
  return work(client).finally(() => client.release());
}

export function postgresEngine(url: string, migrations: string): Engine {
  // Apart, so that snapshots which read outside themselves cannot use up the connections that they wait for.
  const [reading, snapshots, writing] = [poolOf(url, 4), poolOf(url, 6), poolOf(url, 1)];
  let migrated: Promise<void> | undefined;
  const ready = (): Promise<void> => {
    migrated ??= withClient(writing, (client) => migrate(client, migrations)).catch((error) => {
      migrated = undefined;
      throw error;
    });
    return migrated;
  };
  const transaction = async <T>(
    pool: pg.Pool,
    begin: string,
    work: (connection: Connection) => Promise<T>,
  ): Promise<T> => {
    await ready();
    return withClient(pool, (client) => inTransaction(connectionTo(client), begin, work));
  };
  const pooled = connectionTo(reading);
  const reader: Connection = { ...pooled, execute: (...call) => ready().then(() => pooled.execute(...call)) };
  const inTurn = oneAtATime();
  let closed: Promise<unknown> | undefined;

  return {
    reader,
    write: (work) => inTurn(() => transaction(writing, BEGIN_WRITE, work)),
    snapshot: (work) => transaction(snapshots, BEGIN_SNAPSHOT, work),
    version: async () => String(await reader.execute('select commits from nachweis_state', [], 'get')),
    async scrub() {
      await reader.execute('vacuum (skip_locked) log', [], 'run');
      return true;
    },
    async close() {
      closed ??= inTurn(() => Promise.all([reading, snapshots, writing].map((pool) => pool.end())));
      await closed;
    },
  };
}
