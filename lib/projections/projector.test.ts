import fc from 'fast-check';
import { expect, it } from 'vitest';
import { selectActivityNames } from '@/db/queries/activities';
import { sealHistory, verifyHistory } from '@/lib/evidence/verify-history';
import { findingsAt } from '@/lib/findings/states/findings-at';
import { rebuild, startRebuild } from '@/lib/ingest/rebuild';
import { translators } from '@/lib/language/translate';
import { loadOutlines } from '@/lib/register/activities/outline';
import { heldAbout, touchedBy } from '@/lib/register/answers/answers';
import { topics } from '@/lib/register/answers/terms';
import { loadJobSummaries } from '@/lib/register/assignment/job-summaries';
import { dataset, event, minute, WAREHOUSE } from '@/lib/testing/events';
import { fuzzing } from '@/lib/testing/fuzz';
import { installation, travelTo } from '@/lib/testing/installation';
import { completeAndApprove } from '@/lib/testing/register';
import { behindGate } from './gate';
import { verifyReadModels } from './verify';

const name = fc.constantFrom('a', 'b', 'c', 'd');
const datasets = fc.array(
  fc
    .record({
      name,
      tags: fc.constantFrom(
        '',
        'data_category=bank',
        'data_category=health',
        'subject_type=none',
        'subject_type=customer',
        'tier=gold',
      ),
      columns: fc.constantFrom('', 'email', 'iban total'),
      alias: fc.option(name, { freq: 2 }),
    })
    .map(({ name, alias, ...more }) =>
      dataset(name, { ...more, symlinks: alias && { identifiers: [{ namespace: WAREHOUSE, name: alias }] } }),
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

const NOBODY = { id: 'none' };
const DECISIONS = [
  async (api, pick) =>
    api('POST /assignments', {
      jobIds: [((await pick('jobs')) ?? NOBODY).id],
      activityId: (await pick('activities'))?.id,
    }),
  async (api, pick) => api('POST /assignments', { jobIds: [((await pick('jobs')) ?? NOBODY).id], reason: 'Machines' }),
  async (api, pick) =>
    api('POST /purpose-aliases', { purpose: 'marketing', activityId: (await pick('activities'))?.id }),
  async (api, pick) => api(`POST /activities/${(await pick('activities'))?.id}/retire`, { reason: 'Over' }),
  async (api, pick) =>
    api(`POST /activities/${(await pick('activities'))?.id}/merge`, { otherId: (await api('GET /activities'))[0]?.id }),
  async (api) => api(`POST /activities/${(await api('GET /activities')).find(({ merges }) => merges[0])?.id}/unmerge`),
  async (api, pick) => completeAndApprove(api, (await pick('activities'))?.id),
  (api) => api('PUT /entities/main', { name: 'Moved', address: 'Neuweg 2' }),
  async (api, pick) => api('POST /suggestions/answers', { ids: [(await pick('suggestions'))?.id], accepted: true }),
  async (api, pick) => api('POST /suggestions/answers', { ids: [(await pick('suggestions'))?.id], accepted: false }),
  async (api, pick) => api(`PUT /datasets/${(await pick('datasets'))?.id}/sources`, { sources: ['*/a'] }),
  async (api, pick) => api(`DELETE /lineage/joins/${(await pick('lineage/joins'))?.id}`),
  (api) =>
    api('POST /lineage/joins', { from: { namespace: WAREHOUSE, name: 'a' }, to: { namespace: WAREHOUSE, name: 'b' } }),
  (api) => api('POST /tag-mappings', { key: 'tier', value: 'gold', means: 'data_category', as: 'salary' }),
  (api) => api('POST /catalogues/system', { name: 'Abroad', patterns: [WAREHOUSE], country: 'US' }),
  (api) => api('POST /catalogues/recipient', { name: 'Carrier', country: 'US' }),
  async (api, pick) =>
    api(`PATCH /activities/${(await pick('activities'))?.id}`, { recipients: [{ recipient: 'Carrier' }] }),
];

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
  {
    weight: 6,
    arbitrary: fc.tuple(fc.constantFrom(...DECISIONS), fc.nat()).map(([decide, number]) => async ({ api }) => {
      const pick = async (list) => (await api(`GET /${list}`)).find((_, at, all) => at === number % all.length);
      // A refusal is as good a step as any.
      await decide(api, pick).catch((error) => (error.status < 500 ? undefined : Promise.reject(error)));
    }),
  },
  fc.constant(({ store }) => rebuild(store)),
);

const LISTS = ['activities', 'overview', 'findings', 'inbox', 'inbox?by=prefix', 'suggestions', 'unknown-tags'];

async function readAll({ api, store }) {
  const answers = {};
  for (const list of LISTS) answers[list] = await api(`GET /${list}`);
  for (const kind of ['subject', 'system']) answers[kind] = await topics(store, kind, translators.en);
  const held = await heldAbout(store, 'customer', translators.en);
  return {
    ...answers,
    held,
    touched: await touchedBy(store, WAREHOUSE, translators.en),
    map: (await loadOutlines(store)).outlines,
  };
}

it('incremental equals rebuilt, and the past never changes', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(step, fc.boolean()), { minLength: 25, maxLength: 25 }), async (steps) => {
      travelTo(minute(30));
      const running = installation();
      await running.send(event('COMPLETE', { job: 'first', inputs: ['b'], outputs: ['a'] }));
      const viewAt = async (at) => [
        await running.api(`GET /activities?asOf=${minute(at)}`),
        await findingsAt(running.store, Date.parse(minute(at)), translators.en),
        await loadJobSummaries(running.store, Date.parse(minute(at))),
        await running.api(`GET /lineage/graph?namespace=${WAREHOUSE}&name=a&asOf=${minute(at)}`),
      ];
      const seen = new Map();
      for (const [index, [act, read]] of steps.entries()) {
        travelTo(minute(30 + index));
        await act(running);
        if (read) seen.set(30 + index, await viewAt(30 + index));
      }
      travelTo(minute(59));
      const incremental = await readAll(running);
      expect(await viewAt(59)).toContainEqual(await running.api(`GET /lineage/graph?namespace=${WAREHOUSE}&name=a`));
      await verifyReadModels(running.store);
      await rebuild(running.store);
      expect(await readAll(running)).toEqual(incremental);
      await verifyReadModels(running.store);
      for (const [at, view] of seen) expect(await viewAt(at)).toEqual(view);
    }),
    { ...fuzzing(6), endOnFailure: true },
  );
});

it('works out again only what an event touches, and nothing after a comment', async () => {
  const { api, send, store } = installation();
  await send(
    event('FAIL', { job: 'a', purpose: 'a', outputs: ['a'] }),
    event('COMPLETE', { job: 'b', run: 2, purpose: 'b', outputs: ['b'] }),
  );
  const [{ id }] = await api('GET /findings?rule=run-failed');
  await store.transaction((tx) => tx.run("update activity_rows set name = 'untouched'"));
  await api('POST /findings/comments', { ids: [id], text: 'Seen' });
  await send(event('COMPLETE', { job: 'b', run: 3, at: 1, purpose: 'b', outputs: ['c'] }));
  expect((await api('GET /overview')).needs.incomplete.map(({ name }) => name)).toEqual(['untouched', 'b']);
});

it('a recipient’s entry bears on the activities that name it, also through others, and on no other', async () => {
  const { api, send, store } = installation();
  await send(event('COMPLETE', { purpose: 'reported', outputs: [dataset('a', { tags: 'data_category=bank' })] }));
  const entry = (values) => api('POST /catalogues/recipient', values);
  const mailer = await entry({ name: 'Mailer', recipientType: 'processor', subProcessors: ['Host'] });
  for (const recipient of ['Cloud', mailer.id, 'Carrier'])
    await api(`PATCH /activities/${(await api('POST /activities', { name: `To ${recipient}` })).id}`, {
      recipients: [{ recipient }],
    });
  const redoneAfter = async (change) => {
    await api('GET /overview');
    await store.transaction((tx) => tx.run("update activity_rows set name = 'untouched'"));
    await change();
    await api('GET /overview');
    const names = (await selectActivityNames(store)).map(({ name }) => name).filter((name) => name !== 'untouched');
    return names.sort();
  };
  const put = ({ id }, values) => api(`PUT /catalogues/recipient/${id}`, values);

  expect(await redoneAfter(() => entry({ name: 'Nobody’s' }))).toEqual([]);
  const [cloud, host] = [await entry({ name: 'Cloud Inc.' }), await entry({ name: 'Host', subProcessors: ['Cloud'] })];
  const through = ['To Cloud', `To ${mailer.id}`].sort();
  expect(await redoneAfter(() => put(cloud, { name: 'Cloud Inc.', aliases: ['cloud'], country: 'US' }))).toEqual(
    through,
  );
  expect(await redoneAfter(() => put(cloud, { name: 'Cloud Inc.' }))).toEqual(through);
  await api('POST /catalogues/system', { name: 'Hosted', patterns: [WAREHOUSE], recipient: host.id });
  expect(await redoneAfter(() => put(host, { name: 'Host', country: 'US' }))).toContain('reported');
  await verifyReadModels(store);
});

it('a timer raises a finding with no new event, and it is not there the moment before', async () => {
  travelTo(minute(0));
  const { api, send, store } = installation();
  await send(event('START', { run: 1, at: -10 }), event('COMPLETE', { run: 1, at: -9 }), event('START', { run: 2 }));
  expect(await api('GET /findings?rule=run-stalled')).toEqual([]);
  travelTo(minute(61));
  expect(await api('GET /findings?rule=run-stalled')).toMatchObject([{ status: 'open' }]);
  const rulesAt = async (at) =>
    (await findingsAt(store, Date.parse(minute(at)), translators.en)).map(({ rule }) => rule);
  expect([await rulesAt(60), await rulesAt(61)]).toEqual([['job-unassigned'], ['run-stalled', 'job-unassigned']]);
});

it.each([
  ['a finding', "delete from finding_states where rule = 'run-failed'", /nachweis rebuild/],
  [
    'an activity’s evidence',
    "update activity_details set evidence = replace(evidence, 'contract', 'consent')",
    /nachweis rebuild/,
  ],
  ['what ingest raised', 'delete from findings', /nachweis rebuild/],
  ['an occurrence', 'delete from occurrences', /nachweis rebuild/],
  ['a job’s runs', 'delete from job_summaries', /nachweis rebuild/],
  ['a row of the history', "delete from history where kind = 'finding'", /history/],
  ['the end of a row', 'update history set valid_to = 1', /history/],
  ['a body', "update history set body = replace(body, 'open', 'dismissed')", /history/],
])('a change to %s does not pass', async (_, statement, cause) => {
  const { api, send, store } = installation();
  await send(event('FAIL', { purpose: 'billing', basis: 'contract' }));
  const before = await api('GET /findings');
  await verifyReadModels(store);
  await store.transaction((tx) => tx.run(statement));
  await expect(verifyReadModels(store)).rejects.toThrow(cause);
  if (!cause.test('nachweis rebuild')) return;
  await rebuild(store);
  expect(await api('GET /findings')).toEqual(before);
  await verifyReadModels(store);
});

it('a history that was cut back with its head is caught by the seal in the log', async () => {
  const { api, send, store } = installation();
  await send(event('FAIL'));
  await api('GET /findings');
  await store.transaction(sealHistory);
  await store.transaction(async (tx) => {
    await tx.run('delete from history');
    await tx.run("delete from installation where name = 'history'");
  });
  await expect(verifyHistory(store)).rejects.toThrow(/history/);
});

it('a reader waits for a rebuild, and one that begins during a request makes it fail', async () => {
  const { api, send, store } = installation();
  await send(event('COMPLETE', { purpose: 'billing' }));
  await store.transaction(startRebuild);
  const waiting = api('GET /activities');
  await rebuild(store);
  expect(await waiting).toMatchObject([{ name: 'billing' }]);
  const interrupted = (then) => behindGate(store, (gated) => store.transaction(startRebuild).then(() => then(gated)));
  await expect(interrupted(() => 'an answer')).rejects.toMatchObject({ status: 503 });
  await rebuild(store);
  await expect(interrupted((gated) => gated.transaction(async () => {}))).rejects.toMatchObject({ status: 503 });
});

it('a late event, a changed flow, a reused name and later runs change no earlier graph or edge panel', async () => {
  travelTo(minute(10));
  const { api, send } = installation();
  const declare = (from) =>
    api('POST /declarations/apply', {
      flows: [{ name: 'copy', from: `${WAREHOUSE}/${from}`, to: `${WAREHOUSE}/report` }],
    });
  const renamed = (name) =>
    dataset(name, {
      lifecycleStateChange: {
        lifecycleStateChange: 'RENAME',
        previousIdentifier: { namespace: WAREHOUSE, name: 'stage' },
      },
    });
  const columnLineage = {
    fields: { mail: { inputFields: [{ namespace: WAREHOUSE, name: 'orders', field: 'email' }] } },
  };
  const load = (run, at, type = 'COMPLETE') =>
    event(type, { job: 'load', run, at, inputs: ['orders'], outputs: [dataset('report', { columnLineage })] });
  await declare('leads');
  await send(load(1, 1), event('COMPLETE', { job: 'fill', run: 2, at: 2, inputs: ['raw'], outputs: ['stage'] }));
  await send(event('COMPLETE', { job: 'swap', run: 3, at: 3, outputs: [renamed('orders')] }));
  const [from, to] = await Promise.all(
    ['orders', 'report'].map(async (q) => (await api(`GET /datasets?q=${q}`))[0].id),
  );
  const viewAt = async (asOf = '') => [
    await api(`GET /lineage/graph?namespace=${WAREHOUSE}&name=report&asOf=${asOf}`),
    await api(`GET /lineage/graph?namespace=${WAREHOUSE}&name=report&column=mail&asOf=${asOf}`),
    await api(`GET /lineage/edge?from=${from}&to=${to}&asOf=${asOf}`),
  ];
  const then = await viewAt();
  expect([then[0].edges.length, then[1].edges.length, then[2][0].runs.length]).toEqual([3, 1, 1]);

  travelTo(minute(20));
  await declare('prospects');
  await send(
    load(4, 0, 'FAIL'),
    load(5, 15),
    load(1, 2, 'FAIL'),
    event('COMPLETE', { job: 'late', run: 6, inputs: ['secret'], outputs: ['report'] }),
  );
  await send(event('COMPLETE', { job: 'swap', run: 7, at: 16, outputs: [renamed('customers')] }));
  expect(await viewAt()).not.toEqual(then);
  expect(await viewAt(minute(11))).toEqual([then[0], then[1], [{ ...then[2][0], runs: [] }]]);
  expect(String(await api(`GET /lineage/graph.svg?dataset=${to}&asOf=${minute(11)}`))).toMatch(/^(?!.*secret).*leads/s);
});

it('a fault in one activity leaves the others projected, and a rebuild picks it up', async () => {
  const { api, send, store } = installation();
  const run = (statement) => store.transaction((tx) => tx.run(statement));
  const names = async () => (await api('GET /activities')).map(({ name }) => name);
  await run('create unique index fault on activity_rows (status)');
  await send(event('COMPLETE', { job: 'a', purpose: 'a' }), event('COMPLETE', { job: 'b', run: 2, purpose: 'b' }));
  expect(await names()).toHaveLength(1);
  await run('drop index fault');
  await rebuild(store);
  expect(await names()).toEqual(['a', 'b']);
});

it('a job with many inputs and outputs hands a category to each output', async () => {
  const { api, send } = installation();
  const named = (side) =>
    Array.from({ length: 400 }, (_, at) =>
      dataset(`${side}${at}`, { tags: side === 'in' ? 'data_category=bank' : '' }),
    );
  await send(event('COMPLETE', { inputs: named('in'), outputs: named('out') }));
  const suggestions = await api('GET /suggestions?limit=1000');
  expect([suggestions.length, new Set(suggestions.map(({ upstream }) => upstream.name)).size]).toEqual([400, 1]);
});
