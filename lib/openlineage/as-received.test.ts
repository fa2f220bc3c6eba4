import { expect, it } from 'vitest';
import { DAY_MS, HOUR_MS } from '@/lib/base/time';
import { rebuild } from '@/lib/ingest/rebuild';
import { event } from '@/lib/testing/events';
import { installation, travelTo } from '@/lib/testing/installation';

const NOW = Date.UTC(2026, 5, 1);
const at = (ms) => new Date(NOW + ms).toISOString();

it('an event dated a year ahead is kept with a warning, and outranks nothing later', async () => {
  travelTo(NOW);
  const { api, send, store } = installation();
  await send(...[6, 5, 4, 3, 2, 1].map((hours) => event('COMPLETE', { run: 10 + hours, at: at(-hours * HOUR_MS) })));
  const [receipt] = await send(event('FAIL', { purpose: 'old', at: at(365 * DAY_MS) }));
  expect(receipt.warnings).toMatchObject([{ code: 'time-in-future' }]);
  expect(await api(`GET /events/${receipt.id}`)).toMatchObject({ eventTime: '2027-06-01T00:00:00Z' });
  const [{ id }] = await api('GET /findings?rule=run-failed');
  await api(`POST /findings/${id}/decisions`, { status: 'resolved', reason: 'Mended' });

  travelTo(NOW + HOUR_MS);
  await send(event('FAIL', { run: 2, purpose: 'new', at: at(HOUR_MS) }));
  travelTo(NOW + DAY_MS);
  const standing = async () => [
    await api(`GET /findings/${id}`),
    await api('GET /jobs'),
    await api('GET /findings?rule=source-silent'),
  ];
  const expected = [{ status: 'open', occurrences: 2 }, [{ purpose: 'new' }], [{ status: 'open' }]];
  expect(await standing()).toMatchObject(expected);
  await rebuild(store);
  expect(await standing()).toMatchObject(expected);
});
