import pg from 'pg';
import type { Reader, Store } from '../store';
import { inTransaction, withSavepoints } from '../transaction';
import { oneAtATime } from '../turns';
import { connectionTo, named } from './connection';
import { migrate } from './migrate';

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

export function postgresStore(url: string, migrations: string): Store {
  // Apart, so that snapshots which read outside themselves cannot use up the connections that they wait for.
  const reading = poolOf(url, 4);
  const snapshots = poolOf(url, 6);
  const writing = poolOf(url, 1);
  let migrated: Promise<void> | undefined;
  const ready = (): Promise<void> => {
    migrated ??= withClient(writing, (client) => migrate(client, migrations)).catch((error) => {
      migrated = undefined;
      throw error;
    });
    return migrated;
  };
  // A client keeps its connection, and with it the queries that were built for it.
  const connections = new WeakMap<pg.PoolClient, Reader>();
  const transaction = async <T>(pool: pg.Pool, begin: string, work: (connection: Reader) => Promise<T>): Promise<T> => {
    await ready();
    return withClient(pool, (client) => {
      const connection = connections.get(client) ?? connectionTo(client);
      connections.set(client, connection);
      return inTransaction(
        connection,
        () => connection.run(begin),
        () => work(connection),
      );
    });
  };
  const reader = connectionTo(reading, ready);
  const inTurn = oneAtATime();
  let closed: Promise<unknown> | undefined;

  return {
    ...reader,
    transaction: (work) =>
      inTurn(() => transaction(writing, BEGIN_WRITE, (connection) => work(withSavepoints(connection)))),
    snapshot: (work) => transaction(snapshots, BEGIN_SNAPSHOT, work),
    async scrub() {
      await reader.run('vacuum (skip_locked)');
      return true;
    },
    async close() {
      closed ??= inTurn(() => Promise.all([reading, snapshots, writing].map((pool) => pool.end())));
      await closed;
    },
  };
}
