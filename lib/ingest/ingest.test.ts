import fc from 'fast-check';
import { expect, it } from 'vitest';
import { onPostgres } from '@/db/testing/engines';
import { listRuns } from '@/lib/lineage/runs';
import { checked, dataset, event, WAREHOUSE } from '@/lib/testing/events';
import { installation, travelTo } from '@/lib/testing/installation';
import { rebuild } from './rebuild';
import { receiver } from './receive';

const tables = fc.constantFrom('a', 'b', 'c', 'd');
const maybe = (...values) => fc.constantFrom(undefined, ...values);
const datasets = fc.array(
  fc.tuple(tables, tables, fc.nat(6)).map(
    ([name, other, kind]) =>
      [
        dataset(name, { namespace: 'postgresql://DB.example.com' }),
        dataset(name, { tags: `data_category=${other}`, columns: other }),
        dataset(name, { symlinks: { identifiers: [{ namespace: WAREHOUSE, name: other }] } }),
        dataset(name, {
          columnLineage: { fields: { x: { inputFields: [{ namespace: WAREHOUSE, name: other, field: 'x' }] } } },
        }),
        dataset(name, { schema: { _deleted: true } }),
        checked(name, false),
      ][kind] ?? dataset(name),
  ),
  { maxLength: 2 },
);
const anyEvent = fc
  .record({
    type: maybe('START', 'RUNNING', 'COMPLETE', 'FAIL', 'ABORT', 'OTHER'),
    job: fc.constantFrom('x', 'y', 'z'),
    run: fc.integer({ min: 1, max: 3 }),
    at: fc.nat(3),
    inputs: datasets,
    outputs: datasets,
    purpose: maybe(undefined, 'p', 'q'),
    basis: maybe('consent', 'contract'),
    commit: maybe('aaaaaaa', 'bbbbbbb'),
    signed: maybe(true, false),
    parent: maybe(undefined, ['x', 1], ['y', 2]),
    error: maybe('one', 'two'),
  })
  .map(({ type, ...options }) => event(type, options));

async function everything({ api }) {
  const held = await api('GET /datasets');
  const graphs = held.flatMap(({ namespace, name }) =>
    ['', '&column=x'].map((column) => api(`GET /lineage/graph?${new URLSearchParams({ namespace, name })}${column}`)),
  );
  return Promise.all([
    held,
    ...graphs,
    ...['jobs', 'runs', 'activities', 'findings'].map((list) => api(`GET /${list}`)),
  ]);
}

it('projects the same in any order, however often, and after a rebuild', async () => {
  travelTo('2026-04-01');
  const deliveries = fc
    .array(anyEvent, { minLength: 2, maxLength: 12, size: 'max' })
    .chain((events) =>
      fc.tuple(fc.constant(events), fc.shuffledSubarray([...events, ...events], { minLength: 2 * events.length })),
    );
  await fc.assert(
    fc.asyncProperty(deliveries, async ([events, shuffled]) => {
      const together = installation();
      const apart = installation();
      const warnings = (await together.send(...events)).flatMap((receipt) => receipt.warnings);
      expect(warnings.map(({ code }) => code)).not.toContain('projection-failed');
      for (const one of shuffled) await apart.send(one);
      const expected = await everything(together);
      expect(await everything(apart)).toEqual(expected);
      await rebuild(apart.store);
      expect(await everything(apart)).toEqual(expected);
    }),
    { seed: 30, numRuns: 40 },
  );
});

it('warns of a namespace that nearly matches a known one, and does not merge on a guess', async () => {
  const { send, api } = installation();
  await send(event('START', { inputs: [dataset('t', { namespace: 's3://musterland-lake' })] }));
  const [receipt] = await send(
    event('START', { run: 2, inputs: [dataset('t', { namespace: 's3://musterland_lake' })] }),
  );
  expect(receipt).toMatchObject({ warnings: [{ code: 'namespace-near-miss' }], datasets: [{ known: false }] });
  expect(await api('GET /datasets')).toHaveLength(2);
});

it('keeps an event whose facets are malformed, and the good facet before it', async () => {
  const { send, api } = installation();
  await send(event('START', { inputs: [dataset('t', { columns: 'id' })] }));
  const [receipt] = await send(
    event('COMPLETE', { at: 1, inputs: [dataset('t', { schema: { fields: 7 } })], jobFacets: { processing: {} } }),
  );
  expect(receipt.warnings.map(({ code }) => code)).toEqual(['facet-malformed', 'facet-malformed']);
  expect(await api('GET /datasets')).toMatchObject([{ fields: [{ name: 'id' }] }]);
});

it('stores an event that cannot be projected, projects its neighbours, and picks it up in a rebuild', async () => {
  const { send, api, store } = installation();
  const execute = (statement) => store.transaction((tx) => tx.run(statement));
  await execute(
    onPostgres
      ? "create trigger fault before insert on jobs for each row when (new.name = 'bad') execute function refuse('fault')"
      : "create trigger fault before insert on jobs when new.name = 'bad' begin select raise(abort, 'fault'); end",
  );
  const receipts = await send(...['one', 'bad', 'two'].map((job) => event('START', { job })));
  expect(receipts.map(({ warnings }) => warnings[0]?.code)).toEqual([undefined, 'projection-failed', undefined]);
  expect([(await api('GET /events')).length, (await api('GET /jobs')).length]).toEqual([3, 2]);
  expect(await rebuild(store)).toEqual({ events: 3, failed: 1 });
  expect(await api('GET /jobs')).toHaveLength(2);
  await execute(`drop trigger fault ${onPostgres ? 'on jobs' : ''}`);
  await rebuild(store);
  expect(await api('GET /jobs')).toHaveLength(3);
});

it('answers 503 rather than hold more than its capacity', async () => {
  const principal = { id: 'key', name: 'key', roles: ['emitter'], namespaces: null };
  const upload = { header: () => null, body: [Buffer.from(JSON.stringify(event('START')))] };
  expect(await receiver(installation().store, 10)('event', { principal }, upload)).toMatchObject({
    status: 503,
    headers: { 'retry-after': '2' },
  });
});

it('keeps environments apart when their events describe a dataset alike', async () => {
  const { send, sendTo, api } = installation();
  await sendTo('staging', event('COMPLETE', { run: 1, outputs: ['alike'] }));
  await send(event('COMPLETE', { run: 2, outputs: ['alike'] }));
  await sendTo('test', event('COMPLETE', { run: 3, outputs: ['alike'] }));
  for (const environment of ['staging', 'production', 'test'])
    expect(await api(`GET /datasets?environment=${environment}`)).toHaveLength(1);
});

it('shows in the register what another connection committed since the last read', async () => {
  const reader = installation();
  expect(await reader.api('GET /activities')).toEqual([]);
  await installation(reader.folder).api('POST /activities', { name: 'Visitors’ book' });
  expect(await reader.api('GET /activities')).toMatchObject([{ name: 'Visitors’ book' }]);
});

it('the list of runs counts those of its environment, and no static event', async () => {
  const { store, send, sendTo } = installation();
  await send(
    ...[1, 2, 3].flatMap((run) => [event('START', { run, at: run }), event('FAIL', { run, at: 9, outputs: ['a'] })]),
  );
  await send({
    eventTime: event('START').eventTime,
    job: { namespace: 'shop', name: 'stated' },
    outputs: [dataset('b')],
  });
  await sendTo('staging', event('START', { run: 4 }), event('START', { run: 5 }));
  const totalOf = async (filter) => (await listRuns(store, { limit: 1, ...filter })).total;
  expect(await Promise.all([{}, { state: 'FAIL' }, { environment: 'staging' }].map(totalOf))).toEqual([3, 3, 2]);
});
