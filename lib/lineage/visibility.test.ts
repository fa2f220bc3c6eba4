import { expect, it } from 'vitest';
import { dataset, event, WAREHOUSE } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { identifyDataset } from './identity';

it('a hidden dataset keeps its place in the graph, and no answer names it', async () => {
  const { send, person } = installation();
  const assertions = [{ assertion: 'not_null', column: 'salary', success: false }];
  const hidden = dataset('payroll', {
    namespace: 'postgres://hr:5432',
    columns: 'salary',
    dataQualityAssertions: { assertions },
  });
  const columnLineage = {
    fields: { total: { inputFields: [{ namespace: hidden.namespace, name: 'payroll', field: 'salary' }] } },
  };
  const [, { id: eventId }] = await send(
    event('COMPLETE', { inputs: ['a'], outputs: [hidden] }),
    event('FAIL', {
      run: 2,
      inputs: [hidden],
      outputs: [dataset('c', { columnLineage })],
      error: 'payroll is locked',
      jobFacets: { sql: { query: 'select salary from payroll' } },
    }),
  );
  const api = await person('engineer', { hiddenNamespaces: ['postgres://hr*'] });
  const query = `namespace=${WAREHOUSE}&name=c`;
  const id = identifyDataset(dataset('c')).id;
  const { edges } = await api(`GET /lineage/graph?${query}`);
  expect(edges).toMatchObject([
    { from: { name: '', hidden: true } },
    { from: { name: 'a' }, to: { id: edges[0].from.id } },
  ]);

  const dpo = await person('dpo');
  expect([(await dpo('GET /findings?q=PAYROLL')).length, await api('GET /findings?q=payroll')]).toEqual([1, []]);

  const findings = (await api('GET /findings')).map((one) => `findings/${one.id}`);
  for (const path of [
    `lineage/graph?${query}&column=total`,
    `lineage/column?${query}&column=total`,
    'datasets',
    'datasets?q=pay',
    'runs',
    `datasets/${id}/accesses`,
    `lineage/edge?from=${identifyDataset(hidden).id}&to=${id}`,
    `lineage/graph.svg?dataset=${id}&trace=${id}.total`,
    'lineage/diff?a=2020-01-01&b=production',
    ...findings,
  ]) {
    const answer = await api(`GET /${path}`);
    expect(`${path} ${Buffer.isBuffer(answer) ? answer : JSON.stringify(answer)}`).not.toMatch(
      /payroll|salary|hr:5432/,
    );
  }
  for (const [path, status] of [
    [`lineage/graph?namespace=${hidden.namespace}&name=payroll`, 404],
    [`events/${eventId}/raw`, 403],
    ['events/export', 403],
  ])
    await expect(api(`GET /${path}`)).rejects.toMatchObject({ status });
});
