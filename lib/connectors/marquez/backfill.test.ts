import { expect, it } from 'vitest';
import { event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { listening } from '@/lib/testing/receivers';
import { backfillNow } from './backfill';

/** As Marquez's `OpenLineageDao` does: it counts events of every kind, and lists those of runs. */
async function marquez(events, fails = () => false) {
  const { api, store } = installation();
  const url = await listening((request, response) => {
    const { after, before, offset, limit } = Object.fromEntries(new URL(request.url, 'http://localhost').searchParams);
    if (limit > 1 && fails()) return response.writeHead(500).end();
    const timeOf = ({ eventTime }) => Date.parse(eventTime);
    const within = events.filter((one) => timeOf(one) >= Date.parse(after) && timeOf(one) < Date.parse(before));
    const runs = within.filter(({ run }) => run).sort((a, b) => timeOf(a) - timeOf(b));
    response.end(JSON.stringify({ events: runs.slice(+offset, +offset + +limit), totalCount: within.length }));
  });
  const progress = [];
  return { api, progress, backfill: () => backfillNow(store, url, undefined, (line) => progress.push(line)) };
}

it('copies a Marquez history through a failure, with events that share a time across pages', async () => {
  const events = Array.from({ length: 700 }, (_, run) => event('COMPLETE', { run, at: Math.floor(run / 300) }));
  let calls = 0;
  const { api, progress, backfill } = await marquez(events, () => ++calls === 3);
  await expect(backfill()).rejects.toThrow('HTTP 500');
  await backfill();
  await backfill();
  expect([...new Set(progress)]).toEqual(['200 / 700', '400 / 700', '600 / 700', '700 / 700', '0 / 0']);
  expect(await api('GET /sources')).toMatchObject([{ name: 'Marquez', stored: 700, duplicates: 0 }]);
});

it('picks up what reaches Marquez late, also behind an event from the future, and its progress ends', async () => {
  const hoursAgo = (hours) => ({
    ...event('COMPLETE', { run: hours + 1000 }),
    eventTime: new Date(Date.now() - hours * 3.6e6).toISOString(),
  });
  const events = [hoursAgo(2), hoursAgo(-500), { ...hoursAgo(3), run: undefined }];
  const { api, progress, backfill } = await marquez(events);
  await backfill();
  expect(progress.at(-1)).toBe('2 / 2');
  for (const hours of [-1, 5, 9000]) {
    events.push(hoursAgo(hours));
    await backfill();
    expect(await api('GET /events')).toHaveLength(events.length - 1);
  }
});

it('shows an event that it cannot read, and goes on behind it', async () => {
  const events = [1, 2, 3].map((run) => event('COMPLETE', { run, at: run }));
  events[1].job = {};
  const { api, backfill } = await marquez(events);
  expect([await backfill(), (await api('GET /events')).length, await api('GET /unread-rows')]).toMatchObject([
    1,
    2,
    [{ place: expect.stringContaining(events[1].run.runId), cause: expect.stringContaining('job') }],
  ]);
});
