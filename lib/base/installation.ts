import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Engine } from '@/db/engine';
import { sqliteEngine } from '@/db/sqlite/engine';
import { type Store, storeOn } from '@/db/store';

// Next bundles its own copy of this module. Both copies must queue for the same writer.
const shared = globalThis as { nachweisEngine?: Engine };
let store: Store | undefined;

/** A path inside the installed package. The launcher sets the root, because bundled code cannot tell where it is. */
export function packagePath(...parts: string[]): string {
  return join(/* turbopackIgnore: true */ process.env.NACHWEIS_PACKAGE_ROOT ?? process.cwd(), ...parts);
}

export function dataFolder(): string {
  return resolve(/* turbopackIgnore: true */ process.env.NACHWEIS_DATA || 'nachweis-data');
}

export const databaseFile = (): string => join(dataFolder(), 'nachweis.db');

export const hasDatabase = (): boolean => existsSync(/* turbopackIgnore: true */ databaseFile());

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

/** This process's database, made and migrated on first use. */
export function currentStore(): Store {
  if (process.env.NACHWEIS_DATABASE_URL) {
    throw new Error('NACHWEIS_DATABASE_URL is set, but this version stores its data in SQLite only. Unset it.');
  }
  shared.nachweisEngine ??= openEngine(databaseFile());
  store ??= storeOn(shared.nachweisEngine);
  return store;
}
