import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { event } from '@/lib/testing/events';
import { temporaryFolder } from '@/lib/testing/installation';
import { listening } from '@/lib/testing/receivers';
import { adminKey, client, launch, nachweis, serve } from '../testing/server';

it('takes events and answers the API without loading the PDF, certificate, mail or spreadsheet libraries', async () => {
  const folder = temporaryFolder();
  const key = await adminKey(folder);
  // V8's coverage names every script that a thread has loaded.
  const coverage = join(folder, 'coverage');
  const server = await launch('serve', folder, { NODE_V8_COVERAGE: coverage });
  const { request } = client(server.url, key);
  const statuses = [(await request('POST /lineage', event('FAIL'))).status, (await request('GET /findings')).status];
  await server.stop();
  expect(statuses).toEqual([201, 200]);

  const scripts = readdirSync(coverage).flatMap(
    (name) => JSON.parse(readFileSync(join(coverage, name), 'utf8')).result,
  );
  const loaded = (name) => scripts.some(({ url }) => url.includes(`/node_modules/${name}/`));
  const libraries = [
    'next',
    '@libpdf',
    '@react-pdf',
    '@peculiar/x509',
    'pkijs',
    'nodemailer',
    'kafkajs',
    '@e965/xlsx',
    'i18n-iso-countries',
  ];
  expect(libraries.filter(loaded)).toEqual(['next']);
});

it('says that its port is taken, and ends', async () => {
  const { port } = new URL(await listening(() => undefined));
  expect(nachweis(temporaryFolder(), ['serve', '--port', port])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('address already in use'),
  });
});

it('a person’s write gets its turn while batches keep coming', async () => {
  const server = await serve();
  onTestFinished(server.close);
  let run = 0;
  let isDone = false;
  const batch = () =>
    server.api(
      'POST /lineage/batch',
      Array.from({ length: 500 }, () => event('START', { run: run++ })),
    );
  await batch();
  const emitters = [1, 2, 3].map(async () => {
    while (!isDone) expect((await batch()).status).toBe('success');
  });
  const statuses = [];
  for (const name of ['a', 'b', 'c']) statuses.push((await server.request('POST /activities', { name })).status);
  isDone = true;
  await Promise.all(emitters);
  expect(statuses).toEqual([201, 201, 201]);
});
