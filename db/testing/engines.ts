import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { databaseUrl, postgresProgram, psql } from './postgres';

// On PostgreSQL, each data folder of a test stands for a database of its own.

const cluster = process.env.TEST_POSTGRES;
export const onPostgres = Boolean(cluster);

const nameOf = (folder) => `d${hash('sha256', folder).slice(0, 16)}`;
const urlOf = (folder) => databaseUrl(cluster, nameOf(folder));
const run = (program, ...parameters) =>
  execFileSync(program, parameters, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
const made = new Set();

/** What the engine's own shell prints. */
export function runSql(folder, sql) {
  return onPostgres ? psql(urlOf(folder), sql) : run('sqlite3', join(folder, 'nachweis.db'), sql);
}

export function dumpOf(folder) {
  return onPostgres ? run(postgresProgram('pg_dump'), urlOf(folder)) : runSql(folder, '.dump');
}

function create(folder, template) {
  psql(cluster, `create database ${nameOf(folder)} template ${template}`);
  made.add(folder);
}

/** Nobody may be connected to the original. */
export function copyDatabaseOf(from, to) {
  create(to, nameOf(from));
}

/** The settings of the installation in this folder. Its PostgreSQL database starts `migrated` or `blank`. */
export function settingsOf(folder, template = 'migrated') {
  if (!onPostgres) return { NACHWEIS_DATA: folder, NACHWEIS_DATABASE_URL: '' };
  if (!made.has(folder)) create(folder, template);
  return {
    NACHWEIS_DATA: folder,
    NACHWEIS_DATABASE_URL: urlOf(folder),
    NACHWEIS_SECRET: 'a secret that only these tests ever use',
  };
}

/** Each takes 10 MB. */
export function dropDatabases() {
  if (made.size > 0) psql(cluster, ...Array.from(made, (folder) => `drop database ${nameOf(folder)} with (force)`));
  made.clear();
}
