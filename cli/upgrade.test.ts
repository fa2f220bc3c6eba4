import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { ENDPOINTS } from '@/app/api/v1/_api/endpoints';
import { onPostgres } from '@/db/testing/engines';
import { textOf } from '@/lib/testing/pdf';
import { serve } from './testing/server';

const FOLDER = 'cli/testing/unfolded';
const links = JSON.parse(readFileSync(join(FOLDER, 'links.json'), 'utf8'));
const unpacked = (name) => gunzipSync(readFileSync(join(FOLDER, `${name}.gz`)));

let server;
const all = async (path) => (await server.api(`GET ${path}`)).items;

beforeAll(async () => {
  server = await serve((folder, nachweis) => {
    for (const name of ['nachweis.db', 'secret.key']) writeFileSync(join(folder, name), unpacked(name));
    const env = onPostgres ? { NACHWEIS_SECRET: unpacked('secret.key').toString() } : {};
    if (onPostgres) expect(nachweis(folder, ['move'], { env })).toMatchObject({ status: 0 });
    expect(nachweis(folder, ['verify'])).toMatchObject({ status: 0 });
    return env;
  });
});
afterAll(() => server.close());

it('an assignment follows its job, but ruling out a statement does not rule out its model', async () => {
  expect((await all('/jobs')).map(({ name, placedBy, outOfScope }) => [name, placedBy, outOfScope])).toEqual([
    ['backup', 'person', true],
    ['wages', 'facet', false],
    ['archive', null, false],
    ['model.shop.orders', null, false],
    ['sweep_*', null, false],
    ['unload_*', 'person', false],
  ]);
  expect(await all(`/runs?jobId=${links.job}`)).toHaveLength(3);
});

it('accepted suggestions, column tags, joins and permitted sources follow their dataset', async () => {
  const activities = await all('/activities');
  expect(
    activities.map(({ name, data, differences }) => [name, data.map(({ category }) => category).sort(), differences]),
  ).toEqual([
    ['payroll', ['bank', 'salary'], []],
    ['Visit statistics', ['contact', 'health'], []],
  ]);
  const { edges } = await server.api('GET /lineage/graph?namespace=postgres://db.example.com&name=shop.public.report');
  expect(edges.map(({ from }) => from.name)).toEqual(['visits', 'shop.public.visits']);
  expect(
    (await all('/findings?rule=undeclared-source')).map(({ subject, status }) => [subject.dataset.name, status]),
  ).toEqual([['visits', 'open']]);
  expect(await all(`/datasets/${links.dataset}/spellings`)).toHaveLength(4);
});

it('decisions and comments follow their finding, and the findings of the old names are gone', async () => {
  const listed = async (rule) =>
    (await all(`/findings?rule=${rule}`)).map(({ subject, status }) => `${subject.job.name} ${status}`).sort();
  expect(await listed('run-failed')).toEqual(['unload_* accepted', 'wages acknowledged']);
  expect(await listed('job-unassigned')).toEqual([
    'archive open',
    'backup closed',
    'model.shop.orders open',
    'sweep_* acknowledged',
    'unload_* closed',
  ]);
  const { occurrences, timeline } = await server.api(`GET /findings/${links.finding}`);
  expect([occurrences, timeline.map(({ text }) => text)]).toEqual([
    3,
    ['The bucket was full.', expect.stringContaining('being fixed')],
  ]);
});

it('the password that it stored is in no answer and no new export', async () => {
  const ids = [];
  for (const path of ['activities', 'datasets', 'jobs', 'findings', 'events', 'meetings'])
    ids.push(...(await all(`/${path}`)).map(({ id }) => [path, id]));
  const routes = ENDPOINTS.map(({ route }) => route)
    .filter((route) => route.startsWith('GET') && !/^GET \/events\/(export|.*raw)/.test(route))
    .flatMap((route) =>
      route.includes('{id}')
        ? ids.filter(([path]) => route.startsWith(`GET /${path}/`)).map(([, id]) => route.replace('{id}', id))
        : route,
    );
  const shown = [];
  for (const route of routes) shown.push([route, await (await server.request(route)).text()]);
  for (const edition of ['full', 'authority']) {
    shown.push(['json', String(await server.exported({ format: 'json', edition }))]);
    shown.push([
      'xlsx',
      Buffer.concat(Object.values(unzipSync(await server.exported({ format: 'xlsx', edition })))).toString(),
    ]);
  }
  shown.push(['pdf', textOf(await server.exported({ format: 'pdf', edition: 'full' })).replace(/[\s-]/g, '')]);
  expect(shown.filter(([, text]) => /made-?up-?secret/.test(text)).map(([route]) => route)).toEqual([]);
  expect(shown.filter(([, text]) => text.includes('hr.example.com')).map(([route]) => route)).toEqual(
    expect.arrayContaining(['GET /jobs', 'json', 'xlsx', 'pdf']),
  );
});
