import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { onPostgres } from '@/db/testing/engines';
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
