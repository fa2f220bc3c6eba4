import fc from 'fast-check';
import { expect, it } from 'vitest';
import { rebuild } from '@/lib/ingest/rebuild';
import { dataset, event, WAREHOUSE } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';

const change = (at, name, lifecycleStateChange, previous, type = 'COMPLETE') =>
  event(type, {
    job: 'ddl',
    run: at,
    at,
    outputs: [
      dataset(name, {
        lifecycleStateChange: { lifecycleStateChange, previousIdentifier: previous && dataset(previous) },
      }),
    ],
  });
const upstream = async (api, { namespace = WAREHOUSE, name }) =>
  (await api(`GET /lineage/graph?${new URLSearchParams({ namespace, name, depth: '1' })}`)).edges.map(
    ({ from }) => from.name,
  );

it('follows renames and drops in whatever order they arrive', async () => {
  const events = [
    event('COMPLETE', { inputs: ['source'], outputs: ['z'] }),
    change(2, 'a', 'RENAME', 'z'),
    change(3, 'm', 'RENAME', 'a'),
    change(4, 'z', 'DROP'),
    change(5, 'source', 'DROP'),
    change(6, 'again', 'DROP'),
    change(7, 'again', 'CREATE'),
    change(8, 'never', 'RENAME', 'm', 'FAIL'),
  ];
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(events, { minLength: events.length }), async (shuffled) => {
      const { api, send } = installation();
      for (const one of shuffled) await send(one);
      expect(
        (await api('GET /datasets')).map(({ name, aliases, droppedAt }) => [name, aliases.length, droppedAt !== null]),
      ).toEqual([
        ['again', 0, false],
        ['m', 2, false],
        ['never', 0, false],
        ['source', 0, true],
      ]);
      expect(await upstream(api, { name: 'm' })).toEqual(['source']);
    }),
    { seed: 30, numRuns: 15 },
  );
});

it('a person joins near misses, for later datasets and a rebuild too, and can undo it', async () => {
  const { api, send, store } = installation();
  const [kept, typo] = ['s3://musterland-lake', 's3://musterland_lake'].map(
    (namespace) => (name) => dataset(name, { namespace }),
  );
  await send(
    event('COMPLETE', { inputs: ['a'], outputs: [kept('x'), 'Orders'] }),
    event('COMPLETE', { run: 2, at: 1, inputs: ['b'], outputs: [typo('x'), 'orders'] }),
  );
  const [namespaces, names] = await api('GET /lineage/near-misses');
  const joins = [await api('POST /lineage/joins', namespaces), await api('POST /lineage/joins', names)];
  await send(
    event('COMPLETE', { run: 3, inputs: ['c'], outputs: [typo('y')] }),
    event('COMPLETE', { run: 4, inputs: [kept('y')] }),
  );
  const sources = () => Promise.all([kept('x'), kept('y'), dataset('orders')].map((one) => upstream(api, one)));
  expect([await sources(), await api('GET /lineage/near-misses')]).toEqual([[['a', 'b'], ['c'], ['a', 'b']], []]);
  await rebuild(store);
  expect(await sources()).toEqual([['a', 'b'], ['c'], ['a', 'b']]);
  for (const { id } of joins) await api(`DELETE /lineage/joins/${id}`);
  expect(await sources()).toEqual([['a'], [], ['b']]);
});
