import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { dumpOf, onPostgres } from '@/db/testing/engines';
import { event } from '@/lib/testing/events';
import { temporaryFolder } from '@/lib/testing/installation';
import { client, launch, nachweis, serve } from './testing/server';

it('backs up and restores under a running server, keys included, and verifies first', async () => {
  const server = await serve();
  onTestFinished(server.close);
  const file = join(temporaryFolder(), 'backup.db');
  const total = async () => (await server.api('GET /events')).total;
  await server.api('POST /lineage', event('FAIL'));
  const { fingerprint } = await server.api('GET /signing-certificate');
  expect(nachweis(server.folder, ['backup', file]).status).toBe(0);
  await server.api('POST /lineage', event('FAIL', { run: 2 }));

  copyFileSync(file, `${file}.bad`);
  execFileSync('sqlite3', [`${file}.bad`, 'drop trigger log_no_delete; delete from log where position = 1']);
  writeFileSync(`${file}.cut`, readFileSync(file).subarray(0, 20_000));
  for (const ending of ['.bad', '.cut'])
    expect(nachweis(server.folder, ['restore', file + ending])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Nothing was replaced'),
    });
  expect(await total()).toBe(2);

  // PostgreSQL is restored into an empty database only.
  expect(nachweis(server.folder, ['restore', file]).status).toBe(onPostgres ? 1 : 0);
  expect(await total()).toBe(onPostgres ? 2 : 1);
  expect((await server.request('POST /lineage', event('FAIL', { run: 3 }))).status).toBe(201);
  expect(nachweis(server.folder, ['verify']).status).toBe(0);

  const elsewhere = temporaryFolder();
  nachweis(elsewhere, ['restore', file]);
  const second = await launch('serve', elsewhere);
  onTestFinished(() => second.stop());
  expect((await client(second.url, server.key).api('GET /signing-certificate')).fingerprint).toBe(fingerprint);
});

it('a restored backup is without what was erased since, and no copy in the data folder keeps it', async () => {
  const server = await serve();
  onTestFinished(server.close);
  const file = join(temporaryFolder(), 'backup.db');
  const erase = async (text) => {
    const eventIds = (await server.api('POST /erasures/search', { text })).items.map(({ id }) => id);
    return server.api('POST /erasures', { eventIds, text, reason: 'Request 17' });
  };
  const holding = (folder, text) =>
    readdirSync(folder, { withFileTypes: true }).filter(
      (one) => one.isFile() && readFileSync(join(folder, one.name)).includes(text),
    );
  await server.api('POST /lineage/batch', [
    event('FAIL', { job: 'for-erika' }),
    event('FAIL', { job: 'for-berta', run: 2 }),
  ]);
  await server.api('POST /assignments', {
    jobIds: (await server.api('GET /jobs')).items.map(({ id }) => id),
    newActivity: 'Mine',
  });
  await server.exported({ format: 'json' });
  nachweis(server.folder, ['backup', file]);
  copyFileSync(file, join(server.folder, 'before-upgrade-from-format-3.db'));
  const { exports, copies } = await erase('erika');
  await server.api(`DELETE /exports/${exports[0].id}/file`);
  expect(copies).toEqual(['before-upgrade-from-format-3.db']);
  const journal = join(server.folder, 'erasures.json');
  await expect
    .poll(() => JSON.parse(readFileSync(journal)).exports, { timeout: 30_000 })
    .toMatchObject([{ withdrawn: true }]);

  const elsewhere = temporaryFolder();
  expect(nachweis(elsewhere, ['restore', file, '--erasures', journal]).stdout).toContain('erased in it too: 2 entries');
  expect([nachweis(elsewhere, ['verify']).status, holding(elsewhere, 'erika')]).toEqual([0, []]);
  if (onPostgres) return expect(dumpOf(elsewhere)).not.toContain('erika');

  expect(nachweis(server.folder, ['restore', file]).status).toBe(0);
  const placed = { activityId: expect.any(String) };
  expect((await server.api('GET /jobs')).items).toMatchObject([
    { ...placed, name: expect.stringMatching(/erased/) },
    placed,
  ]);
  expect((await erase('berta')).copies).toEqual([expect.stringMatching(/^before-restore/)]);
  expect([holding(server.folder, 'erika'), holding(server.folder, 'berta')]).toEqual([[], []]);
});
