import { expect, it } from 'vitest';
import { DAY_MS } from '@/lib/base/time';
import { recordAct, SYSTEM } from '@/lib/evidence/audit-events';
import { rebuild } from '@/lib/ingest/rebuild';
import { event, minute } from '@/lib/testing/events';
import { installation, travelTo } from '@/lib/testing/installation';
import { shownOf } from './seen';

const failure = (run, options = {}) => event('FAIL', { run, at: run, ...options });

async function failed(now, ...events) {
  travelTo(now);
  const world = installation();
  await world.send(...events);
  const all = () => world.api('GET /findings?rule=run-failed');
  const decide = (shown, status) =>
    world.api('POST /findings/decisions', {
      ids: [shown.id],
      seen: [shownOf(shown).seen],
      status,
      reason: 'Discussed',
    });
  return { ...world, all, decide, current: async () => (await all())[0] };
}

it.each([
  ['a newer failure', 9],
  ['an older one that was reported late', 2],
])('resolving does not cover %s that came after the page, and says so', async (_, run) => {
  const { send, current, decide, store } = await failed('2026-03-03', failure(5));
  const shown = await current();
  await send(failure(run));
  expect(await decide(shown, 'resolved')).toMatchObject({
    items: [{ status: 'open', decision: { reason: 'Discussed' } }],
    notice: expect.stringContaining('stays open: A run of nightly failed'),
  });
  await rebuild(store);
  expect((await current()).status).toBe('open');
  expect(await decide(await current(), 'resolved')).toMatchObject({ items: [{ status: 'resolved' }], notice: null });
});

it('of two people who decide from the same page, the second is told and overwrites nothing', async () => {
  const { current, decide } = await failed('2026-03-03', failure(5));
  const shown = await current();
  const outcomes = await Promise.allSettled([decide(shown, 'dismissed'), decide(shown, 'acknowledged')]);
  const refusals = outcomes.flatMap(({ reason }) => reason?.message ?? []);
  expect(refusals).toEqual([expect.stringContaining('Admin has meanwhile decided')]);
  expect((await current()).status).toBe(outcomes[0].reason ? 'acknowledged' : 'dismissed');
});

it('a decision that an earlier release stored as covering next year covers no later failure', async () => {
  const { send, current, store } = await failed('2026-03-03', failure(5));
  const body = { status: 'resolved', reason: 'Old', expiresOn: null, coversUntil: Date.now() + 365 * DAY_MS };
  const changes = [{ kind: 'finding-decision', id: (await current()).id, body }];
  await store.transaction((tx) => recordAct(tx, SYSTEM, { action: 'finding.decide', changes }));
  expect((await current()).status).toBe('resolved');
  travelTo('2026-03-05');
  await send(failure(6, { at: '2026-03-04T00:00:00Z' }));
  expect((await current()).status).toBe('open');
});

it('a failure from a clock that is a little ahead does not hide the next', async () => {
  const { send, current, decide } = await failed(minute(1), failure(5));
  await decide(await current(), 'resolved');
  travelTo(minute(3));
  await send(failure(2));
  expect((await current()).status).toBe('open');
});

it('a due date for several leaves each its assignee', async () => {
  const { api, all, person } = await failed('2026-03-03', failure(1, { job: 'a' }), failure(2, { job: 'b' }));
  const ids = (await all()).map(({ id }) => id);
  await api('POST /findings/assignments', { ids: [ids[0]], assigneeId: (await person('engineer')).id });
  expect((await api('POST /findings/assignments', { ids, dueOn: '2026-04-01' })).items).toMatchObject([
    { assignee: { name: 'engineer' }, dueOn: '2026-04-01' },
    { assignee: null, dueOn: '2026-04-01' },
  ]);
});
