import { startPostgres } from './postgres';

/** One server for the whole run. Only Nachweis is killed on it, so it need not flush. */
export default function setup({ provide }) {
  const cluster = startPostgres('fsync=off', 'autovacuum=off', 'max_connections=200', 'max_locks_per_transaction=500');
  provide('postgres', cluster.url);
  return cluster.stop;
}
