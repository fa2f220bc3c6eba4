import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HttpError } from '@/lib/base/http-error';
import { checked, dataset, event, WAREHOUSE } from '@/lib/testing/events';
import { damagedBytes, damagedJson, fuzzing } from '@/lib/testing/fuzz';
import { installation } from '@/lib/testing/installation';
import { parseEvent } from './parse-event';

const source = { namespace: WAREHOUSE, name: 'a', field: 'id', transformations: [{ type: 'DIRECT', masking: true }] };
const RICH = event('FAIL', {
  purpose: 'p',
  basis: 'consent',
  commit: 'abcdef0',
  signed: false,
  parent: ['dag', 2],
  error: 'e',
  jobFacets: {
    sql: { query: 'select 1' },
    jobType: { processingType: 'BATCH' },
    tags: { tags: [{ key: 'purpose', value: 'q' }] },
    lineage: {
      entries: [
        { type: 'DATASET', namespace: WAREHOUSE, name: 'b', inputs: [source], fields: { id: { inputs: [source] } } },
      ],
    },
  },
  runFacets: { test: { tests: [{ name: 't', status: 'fail' }] } },
  inputs: [checked('a', false)],
  outputs: [
    dataset('b', {
      tags: 'data_category=bank residency=us',
      columns: 'id',
      symlinks: { identifiers: [{ namespace: WAREHOUSE, name: 'c' }] },
      columnLineage: { fields: { id: { inputFields: [source] } }, dataset: [source] },
      lineage: { inputs: [source], fields: { id: { inputs: [source] } } },
    }),
  ],
});

it('a damaged event is refused with a cause, or stored and projected', async () => {
  const { send, api } = installation();
  const bytes = Buffer.from(JSON.stringify(RICH));
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof({ arbitrary: damagedJson(RICH), weight: 4 }, damagedBytes(bytes)), {
        minLength: 50,
        maxLength: 50,
      }),
      async (events) => {
        for (const outcome of await send(...events)) {
          if (outcome instanceof HttpError) expect(outcome.status).toBe(400);
          else expect(outcome.warnings.map(({ code }) => code)).not.toContain('projection-failed');
        }
      },
    ),
    { ...fuzzing(40), endOnFailure: true },
  );
  for (const list of ['jobs', 'runs', 'datasets', 'activities', 'findings'])
    expect((await api(`GET /${list}`)).length).toBeGreaterThan(0);
});

it('reads what it can of column lineage with a hollow column', () => {
  const columnLineage = { fields: { hollow: {}, id: { inputFields: [source] } } };
  const { datasets, warnings } = parseEvent(
    Buffer.from(JSON.stringify(event('START', { outputs: [dataset('b', { columnLineage })] }))),
  );
  expect([datasets[0].columnLineage, warnings]).toMatchObject([
    [{ sources: [{ toColumn: 'id' }] }],
    [{ code: 'facet-malformed' }],
  ]);
});

it('flattens nested columns, and names the path of one that it cannot read', () => {
  const fields = [
    { name: 'to', fields: [{ name: 'post', fields: [{ name: 'zip' }, { type: 'text' }] }] },
    { name: 'id' },
  ];
  const { datasets, warnings } = parseEvent(
    Buffer.from(JSON.stringify(event('START', { outputs: [dataset('b', { schema: { fields } })] }))),
  );
  expect(JSON.parse(datasets[0].schema).map(({ name }) => name)).toEqual(['to', 'to.post', 'to.post.zip', 'id']);
  expect(warnings).toMatchObject([{ values: { cause: expect.stringMatching(/^fields.0.fields.0.fields.1.name: /) } }]);
});
