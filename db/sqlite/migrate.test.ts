import { appendFileSync, cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { temporaryFolder } from '@/lib/testing/installation';
import { sqliteEngine } from './engine';

function laterRelease(statement) {
  const folder = temporaryFolder();
  cpSync('db/migrations', folder, { recursive: true });
  const file = join(folder, 'meta/_journal.json');
  const journal = JSON.parse(readFileSync(file, 'utf8'));
  journal.entries.push({ tag: 'later', when: 0 });
  writeFileSync(file, JSON.stringify(journal));
  appendFileSync(join(folder, 'later.sql'), statement);
  return folder;
}

async function released() {
  const folder = temporaryFolder();
  const file = join(folder, 'nachweis.db');
  const engine = sqliteEngine(file, 'db/migrations', true);
  await engine.write((tx) => tx.execute("insert into installation values ('survey', 'kept')", [], 'run'));
  await engine.close();
  expect(readdirSync(folder)).toEqual(['nachweis.db']);
  return { folder, file };
}

const kept = (file) => new Database(file).prepare('select value from installation').pluck().all();

it('copies the database before it migrates, and the older program then refuses it', async () => {
  const { folder, file } = await released();
  await sqliteEngine(file, laterRelease('delete from installation'), true).close();
  const copy = join(
    folder,
    readdirSync(folder).find((name) => name.startsWith('before-upgrade')),
  );
  expect([kept(file), kept(copy), statSync(copy).mode & 0o777]).toEqual([[], ['kept'], 0o600]);
  expect(() => sqliteEngine(file, 'db/migrations', true)).toThrow(/newer Nachweis.*Upgrade/);
});

it('changes nothing when a migration fails', async () => {
  const { file } = await released();
  expect(() => sqliteEngine(file, laterRelease('delete from installation; nonsense'), true)).toThrow(/syntax/);
  await sqliteEngine(file, 'db/migrations', true).close();
  expect(kept(file)).toEqual(['kept']);
});
