import { expect, it } from 'vitest';
import { identifyDataset } from '@/lib/lineage/identity';
import { checked, dataset, event, minute, WAREHOUSE } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { listAccesses } from './traces';

const idOf = (name) => identifyDataset(dataset(name)).id;

it('finds the upstream step where checks began to fail, past an old failure that healed', async () => {
  const { api, send } = installation();
  const passed = { a: [false, true, true, true], b: [true, true, false, false], c: [true, true, true, false] };
  await send(
    ...['a', 'b', 'c'].flatMap((name, step) =>
      passed[name].map((success, day) =>
        event('COMPLETE', {
          job: name,
          run: day,
          at: day * 100 + step,
          inputs: [['raw', 'a', 'b'][step]],
          outputs: [checked(name, success)],
        }),
      ),
    ),
  );
  expect(await api(`GET /datasets/${idOf('c')}/failing-steps`)).toMatchObject([
    { dataset: { name: 'b' }, distance: 1, since: '2026-03-02T13:21:00Z' },
    { distance: 0 },
  ]);
});

it('pages through reads and writes, also where they share a moment', async () => {
  const { store, send } = installation();
  await send(
    ...[1, 2, 3, 4, 5].map((run) =>
      event('COMPLETE', {
        run,
        at: run >> 2,
        [run % 2 ? 'inputs' : 'outputs']: ['t'],
        runFacets: { nachweis_access: { user: `U${run}` } },
      }),
    ),
  );
  const seen = [];
  for (let cursor; cursor !== null; ) {
    const page = await listAccesses(store, idOf('t'), { limit: 2, cursor });
    seen.push(...page.items.map(({ run, wrote }) => `${run.user} ${wrote}`));
    cursor = page.nextCursor;
  }
  expect(seen.sort()).toEqual(['U1 false', 'U2 true', 'U3 false', 'U4 true', 'U5 false']);
});

it('lists the copies that an erasure has to reach; one made anew from a stale copy is stale', async () => {
  const { api, send } = installation();
  const copy = (at, from, to, state, tags) =>
    event('COMPLETE', {
      job: to,
      run: at,
      at,
      inputs: [from],
      outputs: [dataset(to, { tags, lifecycleStateChange: state && { lifecycleStateChange: state } })],
    });
  await send(
    copy(20, 'people', 'fresh', 'OVERWRITE'),
    copy(21, 'people', 'appended'),
    copy(22, 'appended', 'tainted', 'OVERWRITE'),
    copy(5, 'people', 'old', 'OVERWRITE'),
    copy(6, 'people', 'totals', undefined, 'subject_type=none'),
    copy(7, 'totals', 'beyond'),
  );
  const copies = await api(`GET /datasets/${idOf('people')}/copies?since=${minute(10)}`);
  expect(Object.fromEntries(copies.map(({ dataset, state }) => [dataset.name, state]))).toEqual({
    fresh: 'overwritten',
    appended: 'holds',
    tainted: 'holds',
    old: 'holds',
    totals: 'no-personal-data',
  });
});

it('traces a column with its masking, and fixes missing tags in one action', async () => {
  const { api, send } = installation();
  const from = (name, field, type, masking = false) => ({
    inputFields: [{ namespace: WAREHOUSE, name, field, transformations: [{ type, masking }] }],
  });
  const tagged = (name, tags, more) => ({ ...dataset(name), facets: { tags: { tags }, ...more } });
  const [{ activityId }] = await send(
    event('COMPLETE', {
      inputs: [
        tagged('a', [
          { key: 'data_category', value: 'contact', field: 'mail' },
          { key: 'masking_policy', value: 'HIDE', field: 'mail' },
        ]),
      ],
      outputs: [
        tagged('b', [{ key: 'data_category', value: 'name', field: 'copy' }], {
          columnLineage: {
            fields: {
              copy: from('a', 'mail', 'DIRECT'),
              hash: from('a', 'mail', 'DIRECT', true),
              flag: from('a', 'mail', 'INDIRECT'),
            },
          },
        }),
      ],
    }),
    event('COMPLETE', {
      job: 'next',
      run: 2,
      purpose: 'p',
      outputs: [dataset('c', { columnLineage: { fields: { again: from('b', 'hash', 'DIRECT') } } })],
    }),
  ).then((receipts) => receipts.reverse());
  const trace = async () => (await api(`GET /lineage/column?namespace=${WAREHOUSE}&name=a&column=mail`)).downstream;
  expect(
    (await trace()).map(({ column, distance, direct, masked, unmasks, differing }) => [
      column,
      distance,
      direct,
      masked,
      unmasks,
      differing.length,
    ]),
  ).toEqual([
    ['copy', 1, true, false, true, 1],
    ['flag', 1, false, false, false, 1],
    ['hash', 1, true, true, false, 1],
    ['again', 2, true, true, false, 1],
  ]);
  await api('POST /lineage/column-tags', {
    key: 'data_category',
    value: 'contact',
    columns: (await trace()).map(({ dataset, column }) => ({ datasetId: dataset.id, column })),
  });
  expect((await trace()).flatMap(({ differing }) => differing)).toEqual([]);
  expect((await api(`GET /activities/${activityId}`)).origins['data/contact']).toMatchObject({
    kind: 'declared',
    by: 'Admin',
  });
});
