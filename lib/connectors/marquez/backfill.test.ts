import { expect, it } from 'vitest';
import { event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { listening } from '@/lib/testing/receivers';
import { backfillNow } from './backfill';

it('copies a Marquez history through a failure, with events that share a time across pages', async () => {
  const { api, store } = installation();
  const events = Array.from({ length: 700 }, (_, run) => event('COMPLETE', { run, at: Math.floor(run / 300) }));
  let calls = 0;
  const url = await listening((request, response) => {
    if (++calls === 3) return response.writeHead(500).end();
    const { after, offset, limit } = Object.fromEntries(new URL(request.url, 'http://localhost').searchParams);
    const later = events.filter(({ eventTime }) => Date.parse(eventTime) >= Date.parse(after));
    response.end(JSON.stringify({ events: later.slice(+offset, +offset + +limit), totalCount: later.length }));
  });
  const progress = [];
  const backfill = () => backfillNow(store, url, undefined, (line) => progress.push(line));
  await expect(backfill()).rejects.toThrow('HTTP 500');
  await backfill();
  expect([...new Set(progress)]).toEqual(['200 / 700', '400 / 700', '600 / 700', '700 / 700']);
  expect(await api('GET /sources')).toMatchObject([{ name: 'Marquez', stored: 700, duplicates: 0 }]);
});
