import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Engine } from '@/db/engine';
import { postgresEngine } from '@/db/postgres/engine';
import { sqliteEngine } from '@/db/sqlite/engine';
import { type Store, storeOn } from '@/db/store';
import { perProcess } from './per-process';

let store: Store | undefined;

/** A path inside the installed package. The launcher sets the root, because bundled code cannot tell where it is. */
export function packagePath(...parts: string[]): string {
  return join(/* turbopackIgnore: true */ process.env.NACHWEIS_PACKAGE_ROOT ?? process.cwd(), ...parts);
}

export function dataFolder(): string {
  return resolve(/* turbopackIgnore: true */ process.env.NACHWEIS_DATA || 'nachweis-data');
}

export const databaseFile = (): string => join(dataFolder(), 'nachweis.db');

export const databaseUrl = (): string | undefined => process.env.NACHWEIS_DATABASE_URL || undefined;

export const hasDatabase = (): boolean =>
  databaseUrl() !== undefined || existsSync(/* turbopackIgnore: true */ databaseFile());

function openEngine(file: string): Engine {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  return sqliteEngine(file, {
    migrations: packagePath('db', 'migrations'),
    writerProgram: packagePath('dist', 'writer.worker.js'),
    copyBeforeUpgrade: file === databaseFile(),
  });
}

export function openStore(file: string): Store {
  return storeOn(openEngine(file));
}

/** The database that the settings name. */
export function configuredEngine(): Engine {
  const url = databaseUrl();
  if (!url) return openEngine(databaseFile());
  // The value is not repeated, because it may hold a password.
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new Error('NACHWEIS_DATABASE_URL should look like postgres://user:password@host:5432/database.');
  if (!process.env.NACHWEIS_SECRET)
    throw new Error(
      'With NACHWEIS_DATABASE_URL, every server needs the same NACHWEIS_SECRET. Take the content of secret.key if you come from SQLite, or make one with: openssl rand -base64 32',
    );
  return postgresEngine(url, packagePath('db', 'migrations', 'postgres'));
}

/** This process's database, made and migrated on first use. */
export function currentStore(): Store {
  // Every copy of this module must queue for the same writer.
  store ??= storeOn(perProcess('engine', configuredEngine));
  return store;
}
