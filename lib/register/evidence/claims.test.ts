import { expect, it } from 'vitest';
import { rebuild } from '@/lib/ingest/rebuild';
import { dataset, event, minute, WAREHOUSE } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';

const tags = (...pairs) => ({ tags: { tags: pairs.map(([key, value, field]) => ({ key, value, field })) } });
const run = (number, job, more) => event('COMPLETE', { job, run: number, at: number, purpose: 'care', ...more });
const categories = async (api) => ((await api('GET /activities'))[0].data ?? []).map(({ category }) => category).sort();
const columns = async (api) =>
  (await api('GET /datasets'))[0].fields
    .map(({ name }) => name)
    .sort()
    .join(' ');
const HEALTH = dataset('visits', { tags: 'data_category=health' });

it.each([
  ['a reader’s own tags', ({ send }) => send(run(2, 'read', { inputs: [dataset('visits', { tags: 'tier=silver' })] }))],
  [
    'a reader that deletes the facet',
    ({ send }) => send(run(2, 'read', { inputs: [{ ...HEALTH, facets: { tags: { _deleted: true } } }] })),
  ],
  [
    'another writer that says it holds no personal data',
    ({ send }) => send(run(2, 'b', { outputs: [dataset('visits', { tags: 'subject_type=none' })] })),
  ],
  [
    'a catalogue’s event',
    ({ send }) =>
      send({ eventTime: minute(2), producer: 'catalogue', dataset: dataset('visits', { tags: 'tier=gold' }) }),
  ],
  [
    'a declared retention',
    ({ api }) =>
      api('POST /declarations/apply', { datasets: [{ name: `${WAREHOUSE}/visits`, tags: { retention: '3y' } }] }),
  ],
  [
    'a join with another spelling',
    async ({ send, api }) => {
      await send(run(2, 'write', { outputs: [dataset('Visits', { tags: 'tier=silver' })] }));
      await api('POST /lineage/joins', (await api('GET /lineage/near-misses'))[0]);
    },
  ],
])('health data stays after %s', async (_, act) => {
  const running = installation();
  await running.send(run(1, 'write', { outputs: [HEALTH] }));
  await act(running);
  expect(await categories(running.api)).toEqual(['health']);
  expect(await running.api('GET /findings?rule=special-category-unjustified')).toMatchObject([{ status: 'open' }]);
});

it('a tool takes its own tag back in a later version, after its first event was erased too', async () => {
  const { api, send, store } = installation();
  const described = (at, version, one) => ({
    eventTime: minute(at),
    producer: `https://example.com/tree/${version}/crawler`,
    dataset: one,
  });
  const [{ id }] = await send(described(1, '1.2.0', HEALTH), run(2, 'read', { inputs: ['visits'] }));
  await api('POST /erasures', { eventIds: [id], reason: 'Asked for' });
  await rebuild(store);
  expect(await categories(api)).toEqual(['health']);
  await send(described(3, '1.3.0', dataset('visits', { tags: 'data_category=contact' })));
  expect(await categories(api)).toEqual(['contact']);
});

it('only a writer drops a column', async () => {
  const { api, send } = installation();
  const table = (list, more) => [dataset('people', { columns: list, ...more })];
  await send(
    run(1, 'write', { outputs: table('id email iban') }),
    run(2, 'read', { inputs: table('iban day') }),
    run(3, 'read', { inputs: table('id') }),
    run(4, 'patch', { outputs: table('id phone') }),
    run(5, 'write', { outputs: table('', { schema: { fields: [] } }) }),
  );
  expect(await columns(api)).toBe('day email iban id phone');
  await send(run(6, 'write', { outputs: table('id email') }));
  expect(await columns(api)).toBe('day email id phone');
  await send(run(7, 'migrate', { outputs: table('id', { lifecycleStateChange: { lifecycleStateChange: 'ALTER' } }) }));
  expect(await columns(api)).toBe('day id');
});

it('a person’s tags add to a column’s, and all of them count', async () => {
  const { api, send } = installation();
  await send(run(1, 'write', { outputs: [{ ...HEALTH, facets: tags(['data_category', 'contact', 'note']) }] }));
  const [{ id: datasetId }] = await api('GET /datasets');
  const set = (value) =>
    api('POST /lineage/column-tags', { columns: [{ datasetId, column: 'note' }], key: 'data_category', value });
  for (const value of ['health', 'bank']) await set(value);
  const traced = await api(`GET /lineage/column?namespace=${WAREHOUSE}&name=visits&column=note`);
  expect([traced.tags.length, await categories(api)]).toEqual([3, ['bank', 'contact', 'health']]);
  await set(null);
  expect(await categories(api)).toEqual(['contact']);
});

it('a job’s tags and owner count for its activity, with no dataset at all, and stay behind when it moves on', async () => {
  const { api, send } = installation();
  const words = (...list) => ({
    ...tags(...list.map((word) => [word, word])),
    ownership: { owners: [{ name: 'airflow' }, { name: 'team:people' }] },
  });
  await send(
    event('COMPLETE', {
      jobFacets: words('purpose:payroll', 'purpose:pensions', 'subject_type:employee', 'retention:10y', 'residency:us'),
    }),
  );
  expect(await api('GET /activities')).toMatchObject([
    {
      purposes: [{ purpose: 'payroll' }, { purpose: 'pensions' }],
      subjects: [{ subject: 'employee' }],
      retention: [{ period: 'P10Y' }],
      transfers: [{ country: 'US' }],
      ownerName: 'people',
    },
  ]);
  await send(
    event('COMPLETE', { run: 2, at: 2, jobFacets: words('purpose:wellness', 'special_category:Gesundheitsdaten') }),
  );
  expect((await api('GET /activities')).map(({ specialCategories }) => specialCategories?.[0].special)).toEqual([
    undefined,
    'health',
  ]);
});

it('lists the tags that are not understood, and a mapping holds for past and future events', async () => {
  const { api, send } = installation();
  const load = (number) =>
    event('COMPLETE', {
      job: `load_${number}`,
      run: number,
      jobFacets: tags(['Bereich', 'HR']),
      runFacets: tags(['run_date', `2026-03-0${number}`]),
      outputs: [
        {
          ...dataset(`t${number}`),
          facets: tags(['schutz', 'S3', 'a'], ['schutz', 'S3', 'b'], ['pii', 'false', 'c'], ['data_category', 'KD']),
        },
      ],
    });
  const unknown = async () =>
    (await api('GET /unknown-tags')).map(({ key, value, datasets, columns, jobs }) =>
      [key, value, datasets, columns, jobs].join(' '),
    );
  await send(load(1), load(2));
  expect(await unknown()).toEqual([
    'Bereich HR 0 0 2',
    'data_category KD 2 0 0',
    'run_date * 0 0 2',
    'schutz S3 2 4 0',
  ]);

  const purpose = await api('POST /tag-mappings', {
    key: 'bereich',
    value: 'hr',
    means: 'purpose',
    as: 'Personalverwaltung',
  });
  await api('POST /tag-mappings', { key: 'schutz', value: 'S3', means: 'data_category', as: 'health' });
  await api('POST /tag-mappings', { key: 'data_category', value: 'KD', means: 'data_category', as: 'contact' });
  await api('POST /tag-mappings', { key: 'run_date', means: 'nothing' });
  await send(load(3));
  expect([await unknown(), await categories(api), (await api('GET /activities'))[0].jobs.length]).toEqual([
    [],
    ['contact', 'health'],
    3,
  ]);
  await api(`DELETE /tag-mappings/${purpose.id}`);
  expect(await api('GET /activities')).toEqual([]);
});

it('a PII tag on a table asks what it holds, and one decision answers for a table or a system', async () => {
  const { api, send } = installation();
  const other = dataset('customers', { namespace: 's3://lake', columns: 'email iban' });
  await send(
    run(1, 'write', {
      outputs: [
        dataset('blobs', { tags: 'contains_pii=true' }),
        dataset('staff', { columns: 'surname salary' }),
        other,
      ],
    }),
  );
  const open = async () =>
    (await api('GET /suggestions')).map(({ dataset, category }) => `${dataset.name} ${category}`);
  expect([await open(), await categories(api)]).toEqual([
    ['blobs personal', 'staff name', 'staff salary', 'customers bank', 'customers contact'],
    [],
  ]);
  await api('POST /suggestions/answers', { datasetId: (await api('GET /datasets?q=staff'))[0].id, accepted: true });
  await api('POST /suggestions/answers', { namespace: 's3://lake', accepted: true });
  expect([await open(), await categories(api)]).toEqual([['blobs personal'], ['bank', 'contact', 'name', 'salary']]);
});

it('yesterday’s file keeps its categories, until the writer sends no tags', async () => {
  const { api, send } = installation();
  const day = (number, facet) => run(number, 'write', { outputs: [dataset(`visits_2026030${number}`, { ...facet })] });
  const tagged = (number, text) => day(number, { tags: text });
  await send(tagged(2, 'data_category=contact retention=1y'), tagged(1, 'data_category=health retention=9y'));
  expect([await categories(api), (await api('GET /activities'))[0].retention[0].period]).toEqual([
    ['contact', 'health'],
    'P1Y',
  ]);
  await send(
    run(3, 'write', { outputs: [{ ...dataset('visits_20260303'), facets: tags() }] }),
    tagged(4, 'data_category=contact'),
  );
  expect(await categories(api)).toEqual(['contact']);
});

it('tables that a person makes one keep all their tags', async () => {
  const { api, send } = installation();
  await send(
    run(1, 'write', { outputs: [dataset('archive_a', { tags: 'data_category=health' })] }),
    run(2, 'write', { outputs: [dataset('archive_b', { tags: 'tier=gold' })] }),
  );
  await api('POST /lineage/naming-rules', {
    kind: 'dataset',
    namespace: WAREHOUSE,
    name: 'archive_*',
    effect: 'together',
  });
  expect([await categories(api), (await api('GET /datasets')).length]).toEqual([['health'], 1]);
});

it('convictions are suggested and need a law, and an answer can be taken back', async () => {
  const { api, send } = installation();
  await send(run(1, 'write', { outputs: [dataset('applicants', { columns: 'vorstrafen' })] }));
  const [{ id, category }] = await api('GET /suggestions');
  await api('POST /suggestions/answers', { ids: [id], accepted: true });
  expect([category, await api('GET /findings?rule=special-category-unjustified')]).toMatchObject([
    'criminal',
    [{ status: 'open' }],
  ]);
  await api(`DELETE /suggestions/${id}/answer`);
  expect([await categories(api), await api('GET /suggestions')]).toMatchObject([[], [{ id }]]);
});

it('reads an older Airflow’s tags from its run facet, and a cited legal basis, after an erasure too', async () => {
  const { api, send, store } = installation();
  const dag = { tags: "['purpose:crm', 'rechtsgrundlage:Art. 6 Abs. 1 lit. b DSGVO']" };
  const [{ id }] = await send(event('START', { runFacets: { airflowDagRun: { dag } } }));
  await api('POST /erasures', { eventIds: [id], reason: 'Asked for' });
  await rebuild(store);
  expect(await api('GET /activities')).toMatchObject([{ purposes: [{ purpose: 'crm', legalBasis: 'contract' }] }]);
});
