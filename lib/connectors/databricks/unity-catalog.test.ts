import { expect, it } from 'vitest';
import { HOUR_MS } from '@/lib/base/time';
import { dataset, event, WAREHOUSE } from '@/lib/testing/events';
import { installation, travelTo } from '@/lib/testing/installation';
import { databricksStandIn } from '../testing/databricks';
import { runDue } from '../testing/turns';
import { ingestDatabricks } from './lineage';

async function workspace() {
  const world = installation();
  const databricks = await databricksStandIn();
  const settings = { ...databricks.settings, type: 'databricks-catalog' };
  const { id } = await world.api('POST /connectors', settings);
  const later = () => [travelTo(Date.now() + HOUR_MS), runDue(world.store)][1];
  const shown = () => world.api(`GET /connectors/${id}/publication`);
  let runs = 0;
  return {
    ...world,
    id,
    databricks,
    later,
    shown,
    inside: (name, more) => dataset(name, { namespace: databricks.namespace, ...more }),
    flow: (job, input, output) =>
      world.send(event('COMPLETE', { job, run: ++runs, at: runs, inputs: [input], outputs: [output] })),
    change: (values) => world.api(`PUT /connectors/${id}`, { ...settings, ...values }).then(later),
    release: async () =>
      world.api(`POST /connectors/${id}/release`, { fingerprint: (await shown()).fingerprint }).then(later),
    published: () => [...databricks.objects.values()].map((one) => one.properties?.dataset ?? one.name).sort(),
  };
}

it('publishes nothing before the list is released, and then only what touches Databricks', async () => {
  const { api, id, databricks, inside, flow, later, shown, release, published } = await workspace();
  const columnLineage = { fields: { y: { inputFields: [{ namespace: WAREHOUSE, name: 'a', field: 'x' }] } } };
  await flow('load', dataset('a', { columns: 'x diagnosis' }), inside('main.s.t', { columnLineage }));
  await flow('land', dataset('/Volumes/main/raw/in/y', { namespace: 'file' }), inside('main.s.t'));
  await flow('inner', inside('main.s.t'), inside('main.s.u'));
  await flow('hr', dataset('hr.public.sick_leave', { columns: 'diagnosis' }), 'hr.public.report');
  await later();
  const { edges, fingerprint } = await shown();
  expect([edges, databricks.writes]).toMatchObject([[{ from: { name: 'a' }, to: { name: 'main.s.t' } }], 0]);

  await flow('out', inside('main.s.u'), 'b');
  await expect(api(`POST /connectors/${id}/release`, { fingerprint })).rejects.toMatchObject({ status: 409 });
  await release().then(later);
  expect([published(), databricks.writes, [...databricks.relationships.values()][0]]).toMatchObject([
    ['a', 'b', 'theirs'],
    4,
    { target: { table: { name: 'main.s.t' } }, columns: [{ source: 'x', target: 'y' }] },
  ]);
  expect(JSON.stringify([...databricks.objects])).not.toContain('diagnosis');
  await flow('out', inside('main.s.u'), 'c').then(later);
  expect([published(), databricks.relationships.size]).toEqual([['a', 'c', 'theirs'], 2]);
});

it('a wider choice waits for a new release, and a narrower one takes back at once', async () => {
  const { flow, change, release, published } = await workspace();
  await flow('shop', 'shop.orders', 'shop.totals');
  await flow('mixed', 'hr.sick_leave', 'shop.totals');
  await release();
  await change({ beyond: `${WAREHOUSE}/shop.*` });
  expect(published()).toEqual(['theirs']);
  await release();
  expect(published()).toEqual(['shop.orders', 'shop.totals', 'theirs']);
  await change({});
  expect(published()).toEqual(['theirs']);
});

it('never publishes what is Databricks’ own, under whatever name', async () => {
  const { store, databricks, inside, flow, change, release, published } = await workspace();
  const symlinks = { identifiers: [{ namespace: 'unity-catalog', name: 'main.s.stored', type: 'TABLE' }] };
  await flow('spark', dataset('managed/1', { namespace: 's3://lake', symlinks }), inside('main.s.t'));
  await flow(
    'dbt',
    dataset('main.s.v', { namespace: databricks.namespace.replace('unitycatalog', 'databricks') }),
    inside('main.s.t'),
  );
  await flow('other', dataset('main.s.w', { namespace: 'unitycatalog://other.example.com' }), inside('main.s.t'));
  await flow('mount', dataset('/mnt/x', { namespace: 'dbfs' }), inside('main.s.t'));
  await ingestDatabricks(store, 'databricks', databricks.settings.url, [
    { event_time: '2026-03-02T01:00:00Z', source_path: 's3://lake/raw', target_table_full_name: 'main.s.t' },
  ]);
  await change({ beyond: '*' }).then(release);
  expect(published()).toEqual(['theirs']);
});

it('an edge that Databricks refuses is shown, and holds up no other', async () => {
  const { api, databricks, inside, flow, release } = await workspace();
  await flow('first', 'a', inside('main.s.gone'));
  await flow('second', 'b', inside('main.s.t'));
  await release();
  expect([databricks.relationships.size, await api('GET /unread-rows')]).toMatchObject([
    1,
    [{ place: expect.stringContaining('main.s.gone'), cause: expect.stringContaining('TABLE_DOES_NOT_EXIST') }],
  ]);
});
