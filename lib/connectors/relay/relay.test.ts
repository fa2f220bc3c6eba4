import { expect, it } from 'vitest';
import { event } from '@/lib/testing/events';
import { installation, travelTo } from '@/lib/testing/installation';
import { listening } from '@/lib/testing/receivers';
import { runDue } from '../testing/turns';

/** A target that works, until `broken` answers in its place. It refuses the job "bad". */
async function target() {
  const state = { broken: null, jobs: [], keys: [] };
  state.url = await listening((request, response, bytes) => {
    state.keys.push(request.headers.authorization);
    if (state.broken) return state.broken(response);
    if (request.method !== 'POST') return response.writeHead(404).end();
    const name = JSON.parse(bytes).job?.name;
    if (!name || name === 'bad') return response.writeHead(400).end('{"detail":"no"}');
    state.jobs.push(name);
    return response.writeHead(201, { 'content-type': 'text/html' }).end('OK');
  });
  return state;
}

async function relaying() {
  const { api, send, store } = installation();
  const other = await target();
  const settings = { type: 'relay', name: 'Other', url: other.url };
  const { id } = await api('POST /connectors', { ...settings, secret: 'key' });
  const ids = [];
  const later = async () => {
    travelTo(Date.now() + 20 * 60_000);
    await runDue(store);
  };
  return {
    other,
    later,
    test: () => api(`POST /connectors/${id}/test`),
    change: (more) => api(`PUT /connectors/${id}`, { ...settings, ...more }),
    state: async () => (await api('GET /connectors'))[0],
    fates: () => Promise.all(ids.map(async (one) => (await api(`GET /events/${one}/relays`))[0].events[0].status)),
    async report(...jobs) {
      for (const job of jobs) ids.push((await send(event('COMPLETE', { job })))[0].id);
      await later();
    },
  };
}

const answering = (status, headers, body) => (response) => response.writeHead(status, headers).end(body);
const refusing = answering(400, {}, '{"error":"bad request"}');

it.each([
  ['a sign-in page', answering(200, { 'content-type': 'text/html' }, '<!DOCTYPE html><form>'), /web page/],
  ['a sign-in page of no type', answering(200, {}, '\n<html><body>Sign in'), /web page/],
  ['a redirect', answering(302, { location: '/sign-in' }), /redirects/],
  ['400', refusing, /HTTP 400/],
  ['404', answering(404, {}), /HTTP 404/],
])(
  'a target that answers everything with %s has no success, and gets every event once mended',
  async (_, broken, cause) => {
    const { other, test, report, later, state, fates } = await relaying();
    other.broken = broken;
    await later();
    await expect(test()).rejects.toThrow(cause);
    await report('a', 'b', 'c');
    await expect(test()).rejects.toThrow(cause);
    expect(await state()).toMatchObject({ lastSuccessAt: null, error: expect.stringMatching(cause) });
    expect(await fates()).not.toContain('accepted');

    other.broken = null;
    await later();
    expect([other.jobs.toSorted(), await fates()]).toEqual([['a', 'b', 'c'], Array(3).fill('accepted')]);
    expect([(await state()).lastSuccessAt, await test()]).toEqual([expect.any(String), { works: true }]);
  },
);

it('an event that a working target refuses holds up no other, and is given up', async () => {
  const { other, report, later, fates, test } = await relaying();
  other.broken = refusing;
  await report('bad', 'a');
  other.broken = null;
  await report('b');
  expect([await fates(), await test()]).toEqual([['refused', 'accepted', 'accepted'], { works: true }]);
  const calls = other.keys.length;
  await later();
  expect(other.keys).toHaveLength(calls);
});

it('a key stays through a change of path, and goes to another host only when the admin says so', async () => {
  const { other, change, report, state } = await relaying();
  await change({ url: `${other.url}/lineage` });
  await report('a');
  const moved = await target();
  await expect(change({ url: moved.url })).rejects.toThrow(/would now be sent to/);
  await change({ url: moved.url, storedSecret: 'keep' });
  expect((await state()).lastSuccessAt).toBeNull();
  await report('b');
  await change({ url: other.url, storedSecret: 'delete' });
  await report('c');
  expect([other.keys, moved.keys]).toEqual([['Bearer key', undefined], ['Bearer key']]);
});
