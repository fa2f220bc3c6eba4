import { postgresStore } from '../postgres/store';
import { databaseUrl, psql, startPostgres } from './postgres';

/** One server for the whole run, with the templates of the tests' databases. Nothing kills it, so it need not flush. */
export default async function setup({ provide }) {
  const { url, stop } = startPostgres('fsync=off', 'full_page_writes=off', 'autovacuum=off', 'max_connections=200');
  try {
    psql(url, 'create database blank');
    psql(databaseUrl(url, 'blank'), 'create schema nachweis');
    psql(url, 'create database migrated template blank');
    const store = postgresStore(databaseUrl(url, 'migrated'), 'db/migrations/postgres');
    // Its first statement migrates it.
    await store.run('select').finally(store.close);
  } catch (error) {
    stop();
    throw error;
  }
  provide('postgres', url);
  return stop;
}
