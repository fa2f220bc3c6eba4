import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { temporaryFolder } from '@/lib/testing/installation';
import { laterRelease } from '../testing/later-release';
import { sqliteStore } from './store';

const open = (file, migrations = 'db/migrations') => sqliteStore(file, { migrations, copyBeforeUpgrade: true });

async function released() {
  const folder = temporaryFolder();
  const file = join(folder, 'nachweis.db');
  const store = open(file);
  await store.transaction((tx) => tx.run("insert into installation values ('survey', 'kept')"));
  await store.close();
  expect(readdirSync(folder)).toEqual(['nachweis.db']);
  return { folder, file };
}

const kept = (file) => new Database(file).prepare('select value from installation').pluck().all();

it('copies the database before it migrates, and the older program then refuses it', async () => {
  const { folder, file } = await released();
  await open(file, laterRelease('db/migrations', 'delete from installation')).close();
  const copy = join(
    folder,
    readdirSync(folder).find((name) => name.startsWith('before-upgrade')),
  );
  expect([kept(file), kept(copy), statSync(copy).mode & 0o777]).toEqual([[], ['kept'], 0o600]);
  expect(() => open(file)).toThrow(/newer Nachweis.*Upgrade/);
});

it('changes nothing when a migration fails', async () => {
  const { file } = await released();
  expect(() => open(file, laterRelease('db/migrations', 'delete from installation; nonsense'))).toThrow(/syntax/);
  await open(file).close();
  expect(kept(file)).toEqual(['kept']);
});
