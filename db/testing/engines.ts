import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { postgresProgram } from './postgres';

// On PostgreSQL, each data folder of a test stands for a schema of its own.

export const onPostgres = Boolean(process.env.TEST_POSTGRES);

const schemaOf = (folder) => `s${hash('sha256', folder).slice(0, 16)}`;
const urlOf = (folder) => `${process.env.TEST_POSTGRES}&options=-csearch_path%3D${schemaOf(folder)}`;
const run = (program, ...parameters) =>
  execFileSync(program, parameters, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
const made = new Set();

/** What the engine's own shell prints. */
export function runSql(folder, sql) {
  return onPostgres
    ? run(postgresProgram('psql'), '-XAtq', '-d', urlOf(folder), '-c', sql)
    : run('sqlite3', join(folder, 'nachweis.db'), sql);
}

export function dumpOf(folder) {
  return onPostgres ? run(postgresProgram('pg_dump'), '-n', schemaOf(folder), urlOf(folder)) : runSql(folder, '.dump');
}

export function copyDatabaseOf(from, to) {
  const input = dumpOf(from).replaceAll(schemaOf(from), schemaOf(to));
  execFileSync(postgresProgram('psql'), ['-Xq', '-v', 'ON_ERROR_STOP=1', '-d', urlOf(to)], { input, stdio: 'pipe' });
}

/** The settings of the installation in this folder. */
export function settingsOf(folder) {
  if (!onPostgres) return { NACHWEIS_DATA: folder, NACHWEIS_DATABASE_URL: '' };
  if (!made.has(folder)) runSql(folder, `create schema if not exists ${schemaOf(folder)}`);
  made.add(folder);
  return {
    NACHWEIS_DATA: folder,
    NACHWEIS_DATABASE_URL: urlOf(folder),
    NACHWEIS_SECRET: 'a secret that only these tests ever use',
  };
}
