import { once } from 'node:events';
import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { dumpOf } from '@/db/testing/engines';
import { dataset, event } from '@/lib/testing/events';
import { client, serve } from '../testing/server';

let server;
beforeAll(async () => {
  server = await serve();
});
afterAll(() => server.close());

it('keeps the bytes, answers with a receipt, and knows a repeat', async () => {
  const bytes = JSON.stringify(
    event('START', { inputs: ['a'], outputs: ['b'], runFacets: { own: { rows: 1, sql: 'a\0b' } } }),
    null,
    1,
  ).replace('"rows": 1', '"rows": 9223372036854775807');
  const first = await server.request('POST /lineage', gzipSync(bytes), {
    'content-encoding': 'gzip',
    'content-type': 'application/json; charset=UTF-8',
  });
  const receipt = await first.json();
  expect([first.status, first.headers.get('nachweis-event-id')]).toEqual([201, receipt.id]);
  expect(receipt).toMatchObject({
    duplicate: false,
    edges: 1,
    warnings: [],
    datasets: [{ known: false }, { known: false }],
  });
  expect(await (await server.request(`GET /events/${receipt.id}/raw`)).text()).toBe(bytes);

  const again = await server.request('POST /lineage', bytes);
  expect([again.status, await again.json()]).toMatchObject([
    200,
    { id: receipt.id, index: receipt.index, duplicate: true },
  ]);
});

it.each([
  ['broken JSON', '{"eventTime":', 400, /not valid JSON/],
  ['no job name', { ...event('START'), job: { namespace: 'shop' } }, 400, /job\.name is missing/],
  ['no time', { ...event('START'), eventTime: undefined }, 400, /eventTime is missing/],
  ['an impossible date', event('START', { at: '2026-02-30T10:00:00Z' }), 400, /eventTime must be/],
  ['a FAIL with no run', { ...event('FAIL'), run: undefined }, 400, /run\.runId/],
  ['an array', [event('START')], 400, /array/],
  ['deep nesting', '['.repeat(100_000), 400, /200/],
  ['an oversized body', Buffer.alloc(33 * 2 ** 20, ' '), 413, /32 MiB/],
])('refuses %s and names the cause', async (_, body, status, detail) => {
  const answer = await server.request('POST /lineage', body);
  expect([answer.status, answer.headers.get('content-type')]).toEqual([status, 'application/problem+json']);
  expect((await answer.json()).detail).toMatch(detail);
});

it('takes the good events of a batch and names the bad one', async () => {
  const answer = await server.api('POST /lineage/batch', [
    event('START', { run: 2 }),
    { job: {} },
    event('FAIL', { run: 2 }),
  ]);
  expect(answer).toMatchObject({
    status: 'partial_success',
    summary: { received: 3, successful: 2, failed: 1 },
    failed_events: [{ index: 1, retriable: false }],
  });
  expect((await server.request('POST /lineage/batch', Array(10_001).fill({}))).status).toBe(413);
});

it('holds a key to its namespaces, stops it once revoked, and lists what it sent', async () => {
  const { id, key } = await server.api('POST /keys', { name: 'airflow', role: 'emitter', namespaces: ['shop'] });
  const send = async (body, using = key) => (await client(server.url, using).request('POST /lineage', body)).status;
  expect(await send(event('START', { run: 3, inputs: [dataset('t', { namespace: 'warehouse' })] }))).toBe(201);
  expect(await send(event('START', { namespace: 'hr' }))).toBe(403);
  expect(await send(event('START'), 'nw_wrong')).toBe(401);
  await server.api(`DELETE /keys/${id}`);
  expect(await send(event('START', { run: 4 }))).toBe(401);

  const source = (await server.api('GET /sources')).items.find((one) => one.id === id);
  expect(source).toMatchObject({
    name: 'airflow',
    stored: 1,
    warned: 1,
    refused: 2,
    warnings: [{ message: expect.stringContaining('no scheme') }],
  });
  const dump = dumpOf(server.folder).toLowerCase();
  for (const form of [key.toLowerCase(), Buffer.from(key).toString('hex')]) expect(dump).not.toContain(form);
});

it('lists an upload that broke off under its source, and logs no fault for it', async () => {
  const { id, key } = await server.api('POST /keys', { name: 'flaky', role: 'admin' });
  for (const path of ['keys', 'lineage']) {
    const headers = { authorization: `Bearer ${key}`, 'content-length': 1000, expect: '100-continue' };
    const call = request(`${server.url}/api/v1/${path}`, { method: 'POST', headers }).on('error', () => {});
    await once(call, 'continue');
    await new Promise((sent) => call.write('{"eventTime":', sent));
    await server.api('GET /keys');
    call.destroy();
  }
  await expect
    .poll(async () => (await server.api('GET /sources')).items.find((one) => one.id === id), { timeout: 20_000 })
    .toMatchObject({ stored: 0, refused: 1, refusals: [{ message: expect.stringContaining('connection ended') }] });
  expect(server.output()).not.toContain('"level":"error"');
});

it('gives concurrent requests each a place in the log', async () => {
  const receipts = await Promise.all(
    Array.from({ length: 100 }, (_, index) => server.api('POST /lineage', event('START', { run: 100 + index }))),
  );
  expect(new Set(receipts.map(({ index }) => index)).size).toBe(100);
});

it('counts what it stores and refuses, for Prometheus', async () => {
  const read = async () => {
    const text = await (await server.request('GET /metrics')).text();
    return [
      'nachweis_events_total{result="stored"}',
      'nachweis_events_total{result="duplicate"}',
      'nachweis_refusals_total{cause="json"}',
      'nachweis_ingest_seconds_count{route="event",status="201"}',
      'nachweis_ingest_waiting',
    ].map((name) => Number(text.split(`\n${name} `)[1]?.split('\n')[0] ?? 0));
  };
  const before = await read();
  for (const body of [event('START', { run: 7001 }), event('START', { run: 7001 }), '{'])
    await server.request('POST /lineage', body);
  expect((await read()).map((value, at) => value - before[at])).toEqual([1, 1, 1, 1, 0]);
});
