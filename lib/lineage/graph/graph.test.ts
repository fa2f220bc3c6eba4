import { expect, it } from 'vitest';
import { dataset, event, minute, WAREHOUSE } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';

async function given(...events) {
  const { send, api } = installation();
  for (const one of events) await send(one);
  const graph = (name, query = {}) =>
    api(`GET /lineage/graph?${new URLSearchParams({ namespace: WAREHOUSE, name, ...query })}`);
  return {
    api,
    graph,
    upstream: async (name, query) => (await graph(name, query)).edges.map(({ from }) => from.column ?? from.name),
  };
}
const copy = (run, from, to, type = 'COMPLETE') => event(type, { run, at: run, inputs: [from], outputs: [to] });

it('a late START does not reopen a failed run, and adds its inputs', async () => {
  const { api, graph } = await given(event('FAIL', { at: 5, outputs: ['b'] }), event('START', { inputs: ['a'] }));
  expect(await api('GET /runs')).toMatchObject([
    { state: 'FAIL', startedAt: '2026-03-02T10:00:00Z', endedAt: '2026-03-02T10:05:00Z' },
  ]);
  expect((await graph('b')).edges).toMatchObject([{ from: { name: 'a' }, attempted: true }]);
});

it('at equal times FAIL beats COMPLETE', async () => {
  expect(await (await given(event('FAIL'), event('COMPLETE'))).api('GET /runs')).toMatchObject([{ state: 'FAIL' }]);
});

it('never joins one run’s inputs to another run’s outputs', async () => {
  expect(await (await given(copy(1, 'a', 'b'), copy(2, 'c', 'd'))).upstream('d')).toEqual(['c']);
});

it('ends on a cycle, gives distances, and says when it was cut short', async () => {
  const { graph, upstream } = await given(copy(1, 'a', 'b'), copy(2, 'b', 'c'), copy(3, 'c', 'a'));
  expect(await graph('c')).toMatchObject({
    edges: [{ distance: 1 }, { distance: 2 }, { distance: 3 }],
    truncated: false,
  });
  expect(await graph('c', { depth: 1 })).toMatchObject({ edges: [{ distance: 1 }], truncated: true });
  expect(await upstream('c', { asOf: minute(2) })).toEqual(['b', 'a']);
});

it('a nightly job has one edge however often it ran', async () => {
  const { graph } = await given(copy(1, 'a', 'b'), copy(2, 'a', 'b', 'FAIL'), copy(3, 'a', 'b'));
  expect((await graph('b')).edges).toMatchObject([{ runs: 3, failedRuns: 1, attempted: false }]);
});

it('a symlink that comes afterwards joins two names', async () => {
  const link = dataset('path', { symlinks: { identifiers: [{ namespace: WAREHOUSE, name: 'table' }] } });
  const { upstream } = await given(
    copy(1, 'a', 'table'),
    copy(2, 'path', 'z'),
    event('OTHER', { run: 3, outputs: [link] }),
  );
  expect(await upstream('z')).toEqual(['path', 'a']);
});

it('follows a column, and lets the lineage facet outrank the default', async () => {
  const columnLineage = { fields: { mail: { inputFields: [{ namespace: WAREHOUSE, name: 'a', field: 'email' }] } } };
  const lineage = { inputs: [{ type: 'DATASET', namespace: WAREHOUSE, name: 'b' }] };
  const { upstream } = await given(
    event('COMPLETE', { inputs: ['a', 'b'], outputs: [dataset('c', { columnLineage }), dataset('d', { lineage })] }),
  );
  expect([await upstream('c'), await upstream('c', { column: 'mail' }), await upstream('d')]).toEqual([
    ['a', 'b'],
    ['email'],
    ['b'],
  ]);
});

it('takes job and dataset events as lineage without runs', async () => {
  const { api, upstream } = await given(
    { ...copy(1, 'a', 'b'), eventType: undefined, run: undefined },
    { eventTime: minute(0), dataset: dataset('c') },
  );
  expect([await upstream('b'), await api('GET /runs'), (await api('GET /datasets')).length]).toEqual([['a'], [], 3]);
});

it.each(['a/b?c=d#e%20', "'; drop table jobs; --", '__proto__', '表 🙂', 'x'.repeat(20_000)])(
  'a name is data (%#)',
  async (name) => {
    expect(await (await given(copy(1, 'a', name))).upstream(name)).toEqual(['a']);
  },
);

it('a parent that is only mentioned is no job', async () => {
  expect(await (await given(event('START', { parent: ['dag', 2] }))).api('GET /jobs')).toMatchObject([
    { name: 'nightly', parent: { name: 'dag' } },
  ]);
});
