import fc from 'fast-check';
import { expect, it } from 'vitest';
import { rebuild } from '@/lib/ingest/rebuild';
import { dataset, event, uuid, WAREHOUSE } from '@/lib/testing/events';
import { fuzzing } from '@/lib/testing/fuzz';
import { installation } from '@/lib/testing/installation';

const lake = (name, facets) => dataset(name, { namespace: 's3://lake', ...facets });
const type = (integration, jobType) => ({ jobFacets: { jobType: { integration, jobType } } });
const names = (items) => items.map(({ name }) => name).sort();
const upstream = async (api, { namespace = WAREHOUSE, name, column }) =>
  (await api(`GET /lineage/graph?${new URLSearchParams({ namespace, name, ...(column && { column }) })}`)).edges
    .map(({ from }) => (column ? `${from.name}#${from.column}` : from.name))
    .sort();
const renamed = (name, from) =>
  dataset(name, { lifecycleStateChange: { lifecycleStateChange: 'RENAME', previousIdentifier: dataset(from) } });

/** One day of a pipeline that puts its date or a fresh id wherever it can. */
function dayOf(day) {
  const date = new Date(Date.UTC(2026, 2, day)).toISOString().slice(0, 10);
  const step = (number, more) => ({ run: day * 100 + number, at: day * 1440 + number, ...more });
  const scratch = lake(`tmp/${uuid(day)}/part-00000.parquet`);
  const partition = lake(`visits/dt=${date}/part-${day}.parquet`, { columns: 'email', tags: 'subject_type=customer' });
  const load = `load_${date}`;
  return [
    event('START', step(1, { job: 'unknown', ...type('SPARK', 'APPLICATION') })),
    event('COMPLETE', step(1, { job: `extract_${date}`, at: day * 1440 + 2, inputs: ['visits'], outputs: [scratch] })),
    event(
      'COMPLETE',
      step(3, {
        job: `${load}.sql.${day}`,
        parent: [load, day * 100 + 4],
        inputs: [scratch],
        outputs: [partition],
        ...type('DBT', 'SQL'),
      }),
    ),
    event('COMPLETE', step(4, { job: load })),
    event('COMPLETE', step(5, { job: 'fill', inputs: [partition], outputs: ['staging'] })),
    event('COMPLETE', step(6, { job: 'publish', outputs: [renamed(`visits_${date.replaceAll('-', '')}`, 'staging')] })),
    event('FAIL', step(7, { job: `report ${date}`, inputs: [lake(`out/${date}/report.csv`)] })),
  ];
}

const COUNTED = ['datasets', 'jobs', 'findings', 'suggestions', 'lineage/near-misses'];

it('thirty days of one pipeline are as many datasets, jobs, inbox lines and findings as one', async () => {
  const { api, send } = installation();
  const counts = async () => [
    ...(await Promise.all(
      COUNTED.map(async (list) => (await api(`GET /${list}`)).filter(({ rule }) => rule !== 'source-silent').length),
    )),
    (await api('GET /inbox')).flatMap(({ jobs }) => jobs).length,
  ];
  await send(...dayOf(1));
  const first = await counts();
  for (let day = 2; day <= 30; day++) await send(...dayOf(day));
  expect([await counts(), first.slice(0, 2)]).toEqual([first, [5, 5]]);
  expect(await upstream(api, { name: 'visits_20260317' })).toContain('visits');
  const [visits] = await api('GET /datasets?q=dt=2026-03-17');
  expect([visits.name, visits.aliases.length]).toEqual(['visits', 30]);
  const [job] = await api('GET /jobs?q=load_2026-03-17.sql');
  expect([job.name, (await api(`GET /jobs/${job.id}/spellings`)).length]).toEqual(['load_*', 60]);
  expect(await api(`GET /runs?runId=${uuid(1703)}`)).toMatchObject([{ runId: uuid(1704), state: 'COMPLETE' }]);
});

const fill = (run, job, source, tags) =>
  event('COMPLETE', { job, run, at: run, purpose: job, inputs: [source], outputs: [dataset('reused', { tags })] });
const publish = (run, table) =>
  event('COMPLETE', { job: `publish_${table}`, run, at: run, outputs: [renamed(table, 'reused')] });
const TANGLE = [
  ...dayOf(1),
  ...dayOf(2),
  fill(11, 'care', 'clinic', 'data_category=health'),
  publish(12, 'patients'),
  fill(13, 'sales', 'catalogue', ''),
  publish(14, 'prices'),
  event('FAIL', { job: 'unknown', run: 15, at: 15 }),
  event('COMPLETE', { job: 'a', run: 16, at: 16, inputs: [dataset('c.s.t', { namespace: 'unity-catalog' })] }),
  event('COMPLETE', { job: 'b', run: 17, at: 17, outputs: [dataset('c.s.t', { namespace: 'databricks://one' })] }),
  event('COMPLETE', { job: 'c', run: 18, at: 18, outputs: [dataset('c.s.t', { namespace: 'databricks://two' })] }),
];

async function picture(api) {
  const lists = await Promise.all(
    ['datasets', 'jobs', 'runs', 'activities', 'inbox', 'findings?kind=control'].map((list) => api(`GET /${list}`)),
  );
  return [...lists, await Promise.all(lists[0].map((one) => upstream(api, one)))];
}

it('names fold alike in any order, read in between or not, and after a rebuild', async () => {
  const inOrder = installation();
  await inOrder.send(...TANGLE);
  const wanted = await picture(inOrder.api);
  expect([await upstream(inOrder.api, { name: 'patients' }), await upstream(inOrder.api, { name: 'prices' })]).toEqual([
    ['clinic'],
    ['catalogue'],
  ]);
  expect(wanted[3].map(({ name, data }) => [name, data?.length])).toEqual([
    ['care', 1],
    ['sales', undefined],
  ]);
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(TANGLE, { minLength: TANGLE.length }), async (events) => {
      const { api, send, store } = installation();
      for (const [index, one] of events.entries()) {
        await send(one);
        if (index % 3 === 0) await api('GET /findings');
      }
      expect(await picture(api)).toEqual(wanted);
      await rebuild(store);
      expect(await picture(api)).toEqual(wanted);
    }),
    { ...fuzzing(8), endOnFailure: true },
  );
});

it('two pipelines that both work in a folder under tmp do not meet there', async () => {
  const { api, send } = installation();
  for (const [run, from, to] of [
    [1, 'clinic', 'patients'],
    [3, 'catalogue', 'prices'],
    [5, 'clinic', 'patients'],
  ])
    await send(
      event('COMPLETE', { job: `extract_${from}`, run, inputs: [from], outputs: [lake(`tmp/${uuid(run + 50)}`)] }),
      event('COMPLETE', { job: `load_${to}`, run: run + 1, inputs: [lake(`tmp/${uuid(run + 50)}`)], outputs: [to] }),
    );
  expect((await upstream(api, { name: 'prices' })).filter((name) => !name.startsWith('tmp'))).toEqual(['catalogue']);
  expect(await api('GET /datasets')).toHaveLength(6);
});

it('a table that takes the name of an archived one is not that one', async () => {
  const { api, send } = installation();
  await send(
    event('COMPLETE', { job: 'old', run: 1, at: 1, inputs: ['crm'], outputs: ['customers'] }),
    event('COMPLETE', { job: 'ddl', run: 2, at: 2, outputs: [renamed('archive', 'customers')] }),
    event('COMPLETE', { job: 'new', run: 3, at: 3, inputs: ['shop'], outputs: ['customers'] }),
  );
  expect([await upstream(api, { name: 'archive' }), await upstream(api, { name: 'customers' })]).toEqual([
    ['crm'],
    ['shop'],
  ]);
});

it('overwriting or dropping one partition leaves the dataset, and the tags of each add up', async () => {
  const { api, send } = installation();
  const write = (run, region, change) =>
    event('COMPLETE', {
      run,
      at: run,
      purpose: 'statistics',
      outputs: [
        lake(`visits/region=${region}`, {
          tags: `residency=${region}`,
          lifecycleStateChange: { lifecycleStateChange: change },
        }),
      ],
    });
  await send(write(1, 'us', 'OVERWRITE'), write(2, 'eu', 'DROP'));
  expect(await api('GET /datasets')).toMatchObject([{ name: 'visits', overwrittenAt: null, droppedAt: null }]);
  expect(await api('GET /activities')).toMatchObject([{ transfers: [{ country: 'US' }] }]);
});

it('where a system ignores case, names and columns keep the spelling that was sent', async () => {
  const { api, send } = installation();
  const table = (name, facets) => dataset(name, { namespace: 'mssql://db:1433', ...facets });
  const from = (name, field, column) => ({
    columnLineage: { fields: { [column]: { inputFields: [{ ...table(name), field }] } } },
  });
  await send(
    event('COMPLETE', {
      inputs: [table('Crm.dbo.Leads')],
      outputs: [table('Hr.dbo.Staff', { columns: 'EMail', ...from('Crm.dbo.Leads', 'Mail', 'email') })],
    }),
    event('COMPLETE', {
      job: 'b',
      run: 2,
      inputs: [table('hr.dbo.staff')],
      outputs: [table('Hr.dbo.List', from('DBO.STAFF', 'EMAIL', 'To'))],
    }),
  );
  expect(await upstream(api, { ...table('HR.DBO.LIST'), column: 'to' })).toEqual([
    'Crm.dbo.Leads#Mail',
    'Hr.dbo.Staff#EMail',
  ]);
});

it('lists of brokers that share one are one cluster, and others are offered as near misses', async () => {
  const { api, send } = installation();
  await send(
    event('COMPLETE', {
      outputs: ['b2,b1', 'b3:9092,b2', 'b1', 'b9'].map((list) => dataset('orders', { namespace: `kafka://${list}` })),
    }),
  );
  expect([(await api('GET /datasets')).length, (await api('GET /lineage/near-misses')).length]).toEqual([2, 1]);
});

it('a person keeps names apart or makes them one, and what was decided follows both ways', async () => {
  const { api, send } = installation();
  const tenants = [101, 102, 103].map((id) =>
    event('COMPLETE', { job: `sync_${id}`, run: id, outputs: [lake(`site=${id}/visits`, { columns: 'email' })] }),
  );
  await send(...tenants);
  const [first] = await api('GET /jobs');
  await api('POST /assignments', { jobIds: [first.id], newActivity: 'Sync' });
  await api('POST /suggestions/answers', { namespace: 's3://lake', accepted: true });

  const [{ kind, namespace, name }] = await api('GET /lineage/likely-series');
  const together = await api('POST /lineage/naming-rules', { kind, namespace, name, effect: 'together' });
  await api('POST /lineage/naming-rules', { kind: 'dataset', namespace: 's3://lake', name: 'site=*', effect: 'apart' });
  expect(names(await api('GET /datasets'))).toEqual(['site=101/visits', 'site=102/visits', 'site=103/visits']);
  expect(await api('GET /activities')).toMatchObject([{ jobs: [{ name: 'sync_*' }], data: [{ category: 'contact' }] }]);
  expect([await api('GET /suggestions'), await api('GET /findings?rule=job-unassigned&status=open')]).toEqual([[], []]);

  await api(`DELETE /lineage/naming-rules/${together.id}`);
  expect((await api('GET /jobs')).map(({ placedBy }) => placedBy)).toEqual(['person', null, null]);
});

it('a rule written for a dated name, and a hidden namespace, still fit once the name is folded', async () => {
  const { api, send, person } = installation();
  await api('POST /assignment-rules', { namespace: 'shop', name: 'load_2026-03-*', newActivity: 'Loading' });
  await send(
    event('COMPLETE', {
      job: 'load_2026-04-01',
      outputs: [dataset('hr.dbo.staff', { namespace: 'jdbc:sqlserver://hr-db' })],
    }),
  );
  expect(await api('GET /jobs')).toMatchObject([{ placedBy: 'rule' }]);
  expect(await (await person('engineer', { hiddenNamespaces: ['jdbc:sqlserver://hr-*'] }))('GET /datasets')).toEqual(
    [],
  );
});

it('Spark’s jobs follow their application, though they go on calling it unknown', async () => {
  const { api, send } = installation();
  await send(
    event('COMPLETE', { job: 'billing', purpose: 'billing' }),
    event('COMPLETE', {
      job: 'billing.execute_insert',
      run: 2,
      parent: ['unknown', 1],
      outputs: ['a'],
      ...type('SPARK', 'SQL_JOB'),
    }),
  );
  expect(names((await api('GET /activities'))[0].jobs)).toEqual(['billing', 'billing.execute_insert']);
});

it.each(['überweis', 'ÜBERWEIS', 'Überweisungen_ΑΘΉΝΑ', 'üBERWEISUNGEN_αθήνα'])(
  'a search for %s ignores case',
  async (q) => {
    const { api, send } = installation();
    const name = 'Überweisungen_Αθήνα';
    await send(event('COMPLETE', { job: name, outputs: [name, 'uberweis'] }));
    for (const list of ['jobs', 'datasets'])
      expect(await api(`GET /${list}?${new URLSearchParams({ q })}`)).toMatchObject([{ name }]);
    const alphabets = String.fromCodePoint(...Array.from({ length: 900 }, (_, at) => 0xc0 + at));
    expect(await api(`GET /datasets?${new URLSearchParams({ q: `/${alphabets}` })}`)).toEqual([]);
  },
);
