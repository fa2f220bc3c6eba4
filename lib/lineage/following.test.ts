import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadFindings } from '@/lib/findings/load-findings';
import { rebuild } from '@/lib/ingest/rebuild';
import { translators } from '@/lib/language/translate';
import { getJobs } from '@/lib/register/jobs';
import { loadRegister } from '@/lib/register/load-register';
import { dataset, event, WAREHOUSE } from '@/lib/testing/events';
import { fuzzing } from '@/lib/testing/fuzz';
import { installation } from '@/lib/testing/installation';
import { temposOf } from './tempo';

const name = fc.constantFrom('a', 'b', 'c', 'd');
const datasets = fc.array(
  fc
    .record({
      name,
      tags: fc.constantFrom('', 'data_category=bank', 'data_category=health'),
      alias: fc.option(name, { freq: 2 }),
    })
    .map(({ name, tags, alias }) =>
      dataset(name, { tags, symlinks: alias && { identifiers: [{ namespace: WAREHOUSE, name: alias }] } }),
    ),
  { maxLength: 2 },
);
const runEvent = fc
  .tuple(
    fc.constantFrom('START', 'COMPLETE', 'FAIL'),
    fc.record({
      job: fc.constantFrom('dag', 'load', 'score'),
      run: fc.nat(3),
      at: fc.nat(20),
      purpose: fc.constantFrom(undefined, 'billing', 'marketing'),
      parent: fc.constantFrom(undefined, ['dag', 1]),
      inputs: datasets,
      outputs: datasets,
    }),
  )
  .map(([type, options]) => event(type, options));
const datasetEvent = fc
  .tuple(datasets, fc.nat(20))
  .map(([[one = dataset('a')], at]) => ({ eventTime: event('START', { at }).eventTime, dataset: one }));

const step = fc.oneof(
  {
    weight: 8,
    arbitrary: runEvent.map(
      (one) =>
        ({ send }) =>
          send(one),
    ),
  },
  {
    weight: 2,
    arbitrary: datasetEvent.map(
      (one) =>
        ({ send }) =>
          send(one),
    ),
  },
  runEvent.map(
    (one) =>
      ({ sendTo }) =>
        sendTo('staging', one),
  ),
  fc.nat().map((number) => async ({ api }) => {
    const [first] = await api('GET /activities');
    await (first && number % 2
      ? api(`PATCH /activities/${first.id}`, { description: `${number}` })
      : api('POST /activities', { name: `${number}` }));
  }),
  fc.nat().map(
    (number) =>
      ({ api }) =>
        api('POST /entities', { name: `Entity ${number}`, address: 'Beispielweg 1' }),
  ),
  {
    weight: 3,
    arbitrary: fc.nat().map((number) => async ({ api, person }) => {
      const ids = (await api('GET /findings')).map(({ id }) => id).slice(number % 2, 2);
      if (ids.length === 0) return;
      if (number % 3 === 0)
        return api('POST /findings/decisions', { ids, status: 'acknowledged', reason: `${number}` });
      if (number % 3 === 1) return api('POST /rule-settings', { rule: 'run-failed', state: 'off', reason: 'Noisy' });
      const { id } = await person('owner', { email: `${crypto.randomUUID()}@example.com` });
      return api('POST /findings/assignments', { ids, assigneeId: id });
    }),
  },
  fc.constant(({ store }) => rebuild(store)),
);

async function readAll(db) {
  const { dossiers, estate } = await loadRegister(db);
  const jobs = await getJobs(db);
  const ids = jobs.map(({ id }) => id);
  return [dossiers, estate, jobs, ids.map(await temposOf(db, ids)), await loadFindings(db, translators.en)];
}

it('what is kept and brought up to date equals what a transaction reads afresh', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(step, fc.boolean()), { minLength: 15, maxLength: 15 }), async (steps) => {
      const running = installation();
      for (const [act, read] of steps) {
        await act(running);
        if (read) expect(await readAll(running.store)).toEqual(await running.store.transaction(readAll));
      }
    }),
    { ...fuzzing(15), endOnFailure: true },
  );
});

it('works out again only the activity that an event touches', async () => {
  const { send, store } = installation();
  await send(
    event('COMPLETE', { job: 'a', purpose: 'a', outputs: ['a'] }),
    event('COMPLETE', { job: 'b', run: 2, purpose: 'b', outputs: ['b'] }),
  );
  const before = (await loadRegister(store)).dossiers;
  await send(event('COMPLETE', { job: 'b', run: 3, at: 1, purpose: 'b', outputs: ['c'] }));
  expect((await loadRegister(store)).dossiers.map((one, at) => one === before[at])).toEqual([true, false]);
});

it('works out again only the finding that an event touches', async () => {
  const { send, store } = installation();
  await send(event('FAIL', { job: 'a' }), event('FAIL', { job: 'b', run: 2, at: 1 }));
  const before = await loadFindings(store, translators.en);
  await send(event('COMPLETE', { job: 'b', run: 3, at: 2 }));
  const after = await loadFindings(store, translators.en);
  expect(after.map((one, at) => [one.subject.job.name, one.recovered, one === before[at]])).toEqual([
    ['a', false, true],
    ['b', true, false],
  ]);
});
