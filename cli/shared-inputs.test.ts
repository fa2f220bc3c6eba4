import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { serve } from './testing/server';

// Real events. They are not part of the project, so this test runs only beside them.
const SHARED = join(import.meta.dirname, '..', '..', 'shared');
const filesIn = (folder, ending) =>
  existsSync(join(SHARED, folder)) ? readdirSync(join(SHARED, folder)).filter((name) => name.endsWith(ending)) : [];
const RUN_RULES = ['run-failed', 'assertion-failed', 'commit-unsigned'];
const names = (items) => items.map(({ name }) => name).sort();

async function fed(lines) {
  const server = await serve();
  onTestFinished(server.close);
  for (const line of lines) expect((await server.request('POST /lineage', line)).status).toBeLessThan(202);
  const all = async (path) => (await server.api(`GET ${path}${path.includes('?') ? '&' : '?'}limit=1000`)).items;
  const graph = async (query) => (await server.api(`GET /lineage/graph?${new URLSearchParams(query)}`)).edges;
  const findings = (await all('/findings'))
    .filter(({ rule }) => RUN_RULES.includes(rule))
    .map(({ rule, subject, occurrences }) => ({ rule, job: subject.job.name, occurrences }));
  const activities = (await all('/activities')).map(({ purposes: [{ purpose, legalBasis }], jobs }) => ({
    purpose,
    legalBasis,
    jobs: names(jobs),
  }));
  return { ...server, all, graph, findings, activities };
}

const sameItems = (actual, wanted) => {
  expect(actual).toHaveLength(wanted.length);
  expect(actual).toEqual(expect.arrayContaining(wanted));
};

const corpus = filesIn('corpus/events', '.ndjson');

it.runIf(corpus.length > 0)('the corpus gives what its README says', async () => {
  const lines = corpus.flatMap((file) =>
    readFileSync(join(SHARED, 'corpus/events', file), 'utf8')
      .trim()
      .split('\n'),
  );
  const { all, graph, findings, activities, request } = await fed(lines);
  expect(await all('/events')).toHaveLength(90);
  // The README's table adds up to 50: it counts one UUID twice, whose START and COMPLETE differ in case.
  expect(await all('/runs')).toHaveLength(49);
  expect((await (await request('GET /events/export')).text()).trim().split('\n')).toEqual(lines);

  const runs = (await all('/runs')).map(({ runId, job, state, provenance: { commit, signature } }) =>
    [runId.slice(0, 8), job.name, state, commit?.slice(0, 8) ?? 'none', signature].join(' '),
  );
  expect(runs).toEqual(
    expect.arrayContaining([
      '5873d118 claims-ingest COMPLETE none unknown',
      '1d1c9c67 transactions-scored-daily COMPLETE ca2d160e signed',
      'f1848ce3 claims-ingest COMPLETE ca2d160e signed',
      '9b72eee5 transactions-scored-daily COMPLETE aa36ff3e unsigned',
      '5f28eda0 transactions-scored-daily COMPLETE aa36ff3e unsigned',
      '81c17011 claims-ingest FAIL ca2d160e signed',
      'a1c5c429 transactions-scored-daily FAIL aa36ff3e unsigned',
    ]),
  );
  sameItems(activities, [
    { purpose: 'claims-processing', legalBasis: 'contract', jobs: ['claims-ingest', 'claims-ingest.validate'] },
    {
      purpose: 'fraud-detection',
      legalBasis: 'legitimate-interest',
      jobs: ['transactions-scored-daily', 'transactions-scored-daily.validate'],
    },
  ]);
  expect(findings.map(({ rule, occurrences }) => `${rule} ${occurrences}`).sort()).toEqual([
    'assertion-failed 1',
    'commit-unsigned 3',
    'run-failed 1',
    'run-failed 1',
  ]);

  const datasets = await all('/datasets');
  const own = ({ namespace, name }) =>
    datasets.find((one) => [one, ...one.aliases].some((alias) => alias.namespace === namespace && alias.name === name))
      .name;
  // Within a run, a later facet replaces the earlier one.
  const written = lines
    .map((line) => JSON.parse(line))
    .flatMap(({ run, outputs = [] }) => outputs.map((output) => [run.runId + output.name, output]));
  const outputs = new Map(written.filter(([, { facets }]) => facets?.columnLineage?.fields)).values();
  const stated = new Set();
  const returned = new Set();
  for (const output of outputs) {
    const { fields, dataset: whole = [] } = output.facets.columnLineage;
    for (const [column, { inputFields }] of Object.entries(fields)) {
      for (const input of [...inputFields, ...whole])
        stated.add(`${own(input)}#${input.field} ${own(output)}#${column}`);
      for (const { from, to } of await graph({ namespace: output.namespace, name: output.name, column, depth: '1' }))
        returned.add(`${from.name}#${from.column} ${to.name}#${to.column}`);
    }
  }
  expect([returned, stated.size > 20]).toEqual([stated, true]);

  const table = datasets.flatMap((one) => [one, ...one.aliases]).find(({ name }) => name === 'default.tbl1');
  const upstream = { namespace: table.namespace, name: table.name, direction: 'upstream', depth: '1' };
  expect(new Set((await graph(upstream)).map(({ from }) => from.name)).size).toBe(2);
  const sources = await graph({ ...upstream, column: 'agg' });
  const direct = sources.filter(({ transformations }) => transformations.some(({ type }) => type === 'DIRECT'));
  expect([direct.map(({ from }) => from.column), sources.length]).toEqual([['c'], 4]);
});
