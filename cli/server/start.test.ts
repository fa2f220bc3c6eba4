import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { event } from '@/lib/testing/events';
import { temporaryFolder } from '@/lib/testing/installation';
import { adminKey, client, launch } from '../testing/server';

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
