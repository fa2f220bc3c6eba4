import { expect, it } from 'vitest';
import { rebuild } from '@/lib/ingest/rebuild';
import { purposeId } from '@/lib/lineage/identity';
import { checked, dataset, event } from '@/lib/testing/events';
import { installation, travelTo } from '@/lib/testing/installation';
import { incidentsOf } from './finding';

const failure = (run, options = {}) => event('FAIL', { run, at: run, purpose: 'p', ...options });

async function failed(...events) {
  travelTo('2026-03-03');
  const world = installation();
  await world.send(...events);
  const current = async () => (await world.api('GET /findings?rule=run-failed'))[0];
  const { id } = await current();
  return {
    ...world,
    id,
    current,
    decide: (status, more) => world.api(`POST /findings/${id}/decisions`, { status, reason: 'Discussed', ...more }),
  };
}

it('a control finding recovers and waits; only a new occurrence reopens it, also after a rebuild', async () => {
  const { send, current, decide, store } = await failed(failure(5));
  await send(event('COMPLETE', { run: 6, at: 6 }));
  expect(await current()).toMatchObject({ status: 'open', recovered: true });
  await decide('resolved');
  await send({ ...failure(5), replayed: true }, failure(2));
  await rebuild(store);
  expect(await current()).toMatchObject({ status: 'resolved', occurrences: 2, decision: { reason: 'Discussed' } });
  await send(failure(7));
  expect(await current()).toMatchObject({ status: 'open', recovered: false, occurrences: 3 });
});

it('an accepted risk needs an expiry, and comes back after it', async () => {
  const { current, decide } = await failed(failure(1));
  await expect(decide('accepted')).rejects.toThrow(/expiresOn/);
  await decide('accepted', { expiresOn: '2026-03-31' });
  travelTo('2026-03-31T23:00:00Z');
  expect((await current()).status).toBe('accepted');
  travelTo('2026-04-01');
  expect((await current()).status).toBe('open');
});

it('a task, its retry, its check and its DAG are one incident, led by the task', async () => {
  const parent = ['dag', 9];
  const { api } = await failed(
    failure(1, { job: 'task', parent }),
    failure(2, { job: 'task', parent }),
    event('OTHER', { job: 'task.validate', run: 2, at: 3, inputs: [checked('t', false)] }),
    failure(9, { job: 'dag' }),
    failure(10, { job: 'other' }),
  );
  expect(
    incidentsOf(await api('GET /findings?kind=control')).map((all) => all.map(({ subject }) => subject.job.name)),
  ).toEqual([['task', 'task.validate', 'dag'], ['other']]);
});

it('a gap cannot be resolved by hand, closes itself, and opens again', async () => {
  const { api } = installation();
  const { id } = await api('POST /activities', { name: 'x', purposes: [{ purpose: 'p' }] });
  const gap = async () => (await api('GET /findings?rule=legal-basis-missing'))[0];
  await expect(
    api(`POST /findings/${(await gap()).id}/decisions`, { status: 'resolved', reason: 'x' }),
  ).rejects.toThrow(/closes itself/);
  await api(`PATCH /activities/${id}`, { purposes: [{ purpose: 'p', legalBasis: 'consent' }] });
  expect((await gap()).status).toBe('closed');
  await api(`PATCH /activities/${id}`, { purposes: [{ purpose: 'p' }] });
  expect(await gap()).toMatchObject({ status: 'open', occurrences: 2 });
});

it('severity rises with sensitive data, and a rule is tuned per activity', async () => {
  const { api, send, current } = await failed(failure(1));
  expect((await current()).severity).toBe('medium');
  await send(event('START', { run: 2, purpose: 'p', inputs: [dataset('t', { tags: 'special_category=health' })] }));
  const { severity, activityId } = await current();
  expect(severity).toBe('high');
  const tune = (more) =>
    api('POST /rule-settings', { rule: 'run-failed', activityId, state: 'on', reason: 'Flaky', ...more });
  await tune({ threshold: 2, severity: 'low' });
  await send(failure(3, { job: 'other', purpose: 'q' }));
  expect((await api('GET /findings?rule=run-failed')).map(({ status, severity }) => `${status} ${severity}`)).toEqual([
    'open medium',
    'muted low',
  ]);
  await tune({ state: 'off' });
  await send(failure(4));
  expect(await api('GET /findings?status=muted')).toMatchObject([{ occurrences: 2 }]);
  expect(await api('GET /rule-settings')).toMatchObject([{ state: 'off', by: 'Admin', reason: 'Flaky' }]);
});

it('an owner sees and comments on what is theirs, without error messages; the detail reaches downstream', async () => {
  const { api, person, id } = await failed(
    failure(1, { outputs: ['a'], error: 'row erika' }),
    event('COMPLETE', { job: 'next', run: 2, purpose: 'q', inputs: ['a'], outputs: ['b'] }),
  );
  const owner = await person('owner');
  await expect(owner('POST /findings/comments', { ids: [id], text: 'x' })).rejects.toMatchObject({ status: 404 });
  await api('POST /findings/assignments', { ids: [id], assigneeId: owner.id, dueOn: '2026-04-01' });
  await owner('POST /findings/comments', { ids: [id], text: 'On it' });
  const detail = await owner(`GET /findings/${id}`);
  expect(detail).toMatchObject({
    dueOn: '2026-04-01',
    runs: [{ error: null }],
    downstream: { datasets: [{ name: 'a' }, { name: 'b' }], activityIds: [purposeId('q')] },
  });
  expect(detail.timeline.map(({ text }) => text)).toContain('On it');
});

it('the agenda sorts what happened since the last meeting', async () => {
  const jobs = ['late', 'again', 'risk', 'quiet', 'done'];
  const { api, send } = await failed(...jobs.map((job, index) => failure(index + 1, { job })));
  const ids = Object.fromEntries(
    (await api('GET /findings?kind=control')).map(({ id, subject }) => [subject.job.name, [id]]),
  );
  await api('POST /findings/assignments', { ids: ids.late, dueOn: '2026-03-10' });
  await api('POST /findings/decisions', { ids: [...ids.again, ...ids.done], status: 'resolved', reason: 'Fixed' });
  await api('POST /findings/decisions', {
    ids: ids.risk,
    status: 'accepted',
    reason: 'Small',
    expiresOn: '2026-04-20',
  });
  await api('POST /meetings', { attendees: ['Chair'] });
  travelTo('2026-04-03');
  await send(failure(20, { job: 'again' }), failure(21, { job: 'reported-late' }));
  const { topics, trend } = await api('GET /meetings/agenda');
  const named = Object.entries(topics).map(([topic, items]) => [
    topic,
    items.flatMap(({ subject }) => subject.job?.name ?? []),
  ]);
  expect(Object.fromEntries(named)).toEqual({
    new: ['reported-late'],
    overdue: ['late'],
    recurring: ['again'],
    expiring: ['risk'],
    carried: ['quiet'],
  });
  expect(trend.slice(-2)).toMatchObject([
    { month: '2026-03', control: 6 },
    { month: '2026-04', control: 0 },
  ]);
});
