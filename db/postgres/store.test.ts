import { randomBytes } from 'node:crypto';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { isStorageFault } from '@/db/engine';
import { receiver } from '@/lib/ingest/receive';
import { event } from '@/lib/testing/events';
import { installation, temporaryFolder } from '@/lib/testing/installation';
import { readValue, writeValue } from '../queries/installation';
import { logSize } from '../queries/log';
import { migrate } from '../sqlite/migrate';
import { runSql, settingsOf } from '../testing/engines';
import { laterRelease } from '../testing/later-release';
import { startPostgres } from '../testing/postgres';
import { postgresStore } from './store';

const MIGRATIONS = 'db/migrations/postgres';

function open(url, migrations = MIGRATIONS) {
  const store = postgresStore(url, migrations);
  onTestFinished(() => store.close());
  return store;
}

it('has the columns, views and indexes that SQLite has', async () => {
  const { store, folder } = installation();
  await logSize(store);
  const sqlite = new Database(':memory:');
  migrate(sqlite, 'db/migrations', false);
  const here = (sql) => runSql(folder, sql).trim().split('\n').sort();
  const there = (sql) => sqlite.prepare(sql).pluck().all().sort();

  expect(
    here(`select table_name || ' ' || column_name || ' ' || is_nullable from information_schema.columns
      where table_schema = current_schema() and table_name <> 'nachweis_state'`),
  ).toEqual(
    there(
      `select m.name || ' ' || c.name || iif(c."notnull", ' NO', ' YES') from sqlite_master m, pragma_table_info(m.name) c`,
    ),
  );
  expect(
    here(
      `select relname from pg_index join pg_class on oid = indexrelid where not indisprimary and relnamespace = current_schema()::regnamespace`,
    ),
  ).toEqual(there("select name from sqlite_master where type = 'index' and sql is not null"));
});

it('migrates once when servers start together, not at all on a failure, and an older program refuses the result', async () => {
  const { NACHWEIS_DATABASE_URL: url } = settingsOf(temporaryFolder(), 'blank');
  const later = (sql) => laterRelease(MIGRATIONS, `insert into installation values ('views', 'migrated'); ${sql}`);
  expect(await Promise.all([1, 2, 3].map(() => logSize(open(url))))).toEqual([0, 0, 0]);
  await expect(readValue(open(url, later('nonsense')), 'views')).rejects.toThrow(/syntax/);
  expect(await readValue(open(url), 'views')).toBeUndefined();
  expect(await Promise.all([1, 2].map(() => readValue(open(url, later('')), 'views')))).toEqual([
    'migrated',
    'migrated',
  ]);
  await expect(readValue(open(url), 'views')).rejects.toThrow(/newer Nachweis.*Upgrade/);
});

it('gives back any text, NUL included', async () => {
  const { store } = installation();
  await fc.assert(
    fc.asyncProperty(
      fc.string({ unit: fc.constantFrom('\0', '\uffff', '0', '?', '\\', '"', '{', 'ü') }),
      async (text) => {
        await store.transaction((tx) => writeValue(tx, `secret:${text}`, text));
        expect(await readValue(store, `secret:${text}`)).toBe(text);
      },
    ),
    { seed: 30, numRuns: 60 },
  );
});

it('projects names that no B-tree entry holds', async () => {
  const { send, api } = installation();
  const long = randomBytes(6000).toString('base64url');
  const [receipt] = await send({
    ...event('FAIL', { job: long, namespace: long, outputs: [long], purpose: long, jobFacets: { [long]: {} } }),
    run: { runId: long },
  });
  expect([receipt.warnings.map(({ code }) => code), await api(`GET /runs?runId=${long}`)]).toMatchObject([
    ['run-id-not-uuid'],
    [{ runId: long }],
  ]);
});

it('keeps every receipt when the database crashes, though it is set not to wait for the disk, and carries on', async () => {
  const cluster = startPostgres('synchronous_commit=off', 'wal_writer_delay=10000');
  onTestFinished(cluster.stop);
  const store = open(cluster.url);
  const receive = receiver(store);
  const principal = { id: 'key', name: 'key', roles: ['emitter'], namespaces: null };
  const send = async (run) =>
    (
      await receive(
        'event',
        { principal },
        { header: () => null, body: [Buffer.from(JSON.stringify(event('START', { run })))] },
      )
    ).status;

  expect([await send(1), await send(2)]).toEqual([201, 201]);
  const interrupted = store.transaction(async (tx) => {
    cluster.crash();
    await writeValue(tx, 'views', 'lost');
  });
  await expect(interrupted).rejects.toSatisfy(isStorageFault);
  await expect.poll(() => send(3)).toBe(201);
  expect([await send(1), await send(2), await logSize(store), await readValue(store, 'views')]).toEqual([
    200,
    200,
    3,
    undefined,
  ]);
});
