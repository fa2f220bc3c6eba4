import { existsSync, mkdirSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { postgresStore } from '@/db/postgres/store';
import { sqliteStore } from '@/db/sqlite/store';
import type { Store } from '@/db/store';
import { randomId } from './digest';
import { packagePath } from './package-path';
import { perProcess } from './per-process';

export function dataFolder(): string {
  return resolve(/* turbopackIgnore: true */ process.env.NACHWEIS_DATA || 'nachweis-data');
}

export const databaseFile = (): string => join(dataFolder(), 'nachweis.db');

export const databaseUrl = (): string | undefined => process.env.NACHWEIS_DATABASE_URL || undefined;

export const hasDatabase = (): boolean =>
  databaseUrl() !== undefined || existsSync(/* turbopackIgnore: true */ databaseFile());

export function openStore(file: string): Store {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  return sqliteStore(file, {
    migrations: packagePath('db', 'migrations'),
    copyBeforeUpgrade: file === databaseFile(),
  });
}

/** The database that the settings name. */
export function configuredStore(): Store {
  const url = databaseUrl();
  if (!url) return openStore(databaseFile());
  // The value is not repeated, because it may hold a password.
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new Error('NACHWEIS_DATABASE_URL should look like postgres://user:password@host:5432/database.');
  if (!process.env.NACHWEIS_SECRET)
    throw new Error(
      'With NACHWEIS_DATABASE_URL, every server needs the same NACHWEIS_SECRET. Take the content of secret.key if you come from SQLite, or make one with: openssl rand -base64 32',
    );
  return postgresStore(url, packagePath('db', 'migrations', 'postgres'));
}

/** This process's database, made and migrated on first use. */
export function currentStore(): Store {
  // Every copy of this module must queue for the same writer.
  return perProcess('store', configuredStore);
}

export async function withStore<T>(file: string, work: (store: Store) => Promise<T>): Promise<T> {
  const store = openStore(file);
  return work(store).finally(() => store.close());
}

/** Runs `work` on a private, empty file beside `near`, and removes whatever is left of it. */
export async function withDraft<T>(near: string, work: (draft: string) => Promise<T>): Promise<T> {
  const draft = `${near}.${randomId()}.partial`;
  await writeFile(draft, '', { mode: 0o600 });
  return work(draft).finally(() =>
    Promise.all(['', '-wal', '-shm'].map((ending) => rm(draft + ending, { force: true }))),
  );
}
