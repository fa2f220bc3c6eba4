import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { exported } from '@/lib/testing/exports';
import { installation } from '@/lib/testing/installation';

// Known hard cases. They are not part of the project, so these tests run only beside them.
const CASES = join(import.meta.dirname, '..', '..', '..', 'shared', 'cases');
const files = ['', 'estates'].flatMap((folder) =>
  existsSync(join(CASES, folder))
    ? readdirSync(join(CASES, folder))
        .filter((name) => name.endsWith('.json'))
        .map((name) => join(folder, name))
    : [],
);

const RUN_RULES = ['run-failed', 'assertion-failed', 'commit-unsigned'];
const names = (items) => items.map(({ name }) => name).sort();
const sameItems = (actual, wanted) => {
  expect(actual).toHaveLength(wanted.length);
  expect(actual).toEqual(expect.arrayContaining(wanted));
};
const exactly = (actual, wanted) => expect(new Set(actual)).toEqual(new Set(wanted));
const including = (actual, wanted) => expect(actual).toEqual(expect.arrayContaining(wanted));
const excluding = (actual, wanted) => expect(actual.filter((one) => wanted.includes(one))).toEqual([]);

const counts =
  (path) =>
  async (wanted, { api }) =>
    expect(await api(`GET ${path}`)).toHaveLength(wanted);

const graph =
  (holds) =>
  async (queries, { api }) => {
    for (const { reaches, ...query } of queries) {
      const { edges } = await api(`GET /lineage/graph?${new URLSearchParams(query)}`);
      const ends = edges.map((edge) => (query.direction === 'upstream' ? edge.from : edge.to));
      holds(
        ends.map(({ name, column }) => (column ? `${name}#${column}` : name)),
        reaches,
      );
    }
  };

const LISTS = {
  jobs: ['jobs', 'name'],
  legalBases: ['purposes', 'legalBasis'],
  subjects: ['subjects', 'subject'],
  data: ['data', 'category'],
  specialCategories: ['specialCategories', 'special'],
  retention: ['retention', 'period'],
  transfers: ['transfers', 'country'],
};

const record =
  (holds) =>
  async (byPurpose, { api }) => {
    const activities = await api('GET /activities');
    for (const [purpose, lists] of Object.entries(byPurpose)) {
      const activity = activities.find(({ purposes }) => purposes.some((one) => one.purpose === purpose));
      for (const [list, wanted] of Object.entries(lists)) {
        const [section, field] = LISTS[list];
        holds(
          (activity[section] ?? []).map((entry) => entry[field]),
          wanted,
        );
      }
    }
  };

const jobFindings =
  (holds) =>
  async (wanted, { api }) =>
    holds(
      (await api('GET /findings')).map(({ rule, subject }) => `${rule} ${subject.job?.name}`),
      wanted.map(({ rule, job }) => `${rule} ${job}`),
    );

const CHECKS = {
  eventCount: counts('/events'),
  datasetCount: counts('/datasets'),
  jobCount: counts('/jobs'),
  activityCount: counts('/activities'),
  datasetCountAtMost: async (most, { api }) => expect((await api('GET /datasets')).length).toBeLessThanOrEqual(most),
  async fields(byName, { api }) {
    const datasets = await api('GET /datasets');
    for (const [name, wanted] of Object.entries(byName))
      sameItems(names(datasets.find((one) => one.name === name).fields), wanted);
  },
  async runs(runs, { api }) {
    for (const run of runs) {
      const held = (await api(`GET /runs?runId=${run.runId}`)).find(({ job }) => job.name === run.job);
      expect({
        ...held,
        job: held.job.name,
        signature: held.provenance.signature,
        inputs: names(held.inputs),
        outputs: names(held.outputs),
      }).toMatchObject({
        ...run,
        ...(run.inputs && { inputs: run.inputs.toSorted() }),
        ...(run.outputs && { outputs: run.outputs.toSorted() }),
      });
    }
  },
  graph: graph(exactly),
  graphIncludes: graph(including),
  graphExcludes: graph(excluding),
  activities: async (wanted, { api }) =>
    sameItems(
      (await api('GET /activities')).map(({ purposes: [{ purpose, legalBasis }], jobs }) => ({
        purpose,
        legalBasis,
        jobs: names(jobs),
      })),
      wanted.map((one) => ({ ...one, jobs: one.jobs.toSorted() })),
    ),
  record: record(exactly),
  recordIncludes: record(including),
  recordExcludes: record(excluding),
  suggested: async (wanted, { api }) =>
    sameItems(
      (await api('GET /suggestions')).flatMap(({ dataset, columns }) => columns.map((one) => `${dataset.name}#${one}`)),
      wanted,
    ),
  findings: async (wanted, { api }) =>
    sameItems(
      (await api('GET /findings'))
        .filter(({ rule }) => RUN_RULES.includes(rule))
        .map(({ rule, subject, occurrences }) => ({ rule, job: subject.job.name, occurrences })),
      wanted,
    ),
  findingsInclude: jobFindings(including),
  findingsExclude: jobFindings(excluding),
  async findingCounts(byRule, { api }) {
    for (const [rule, wanted] of Object.entries(byRule))
      expect(await api(`GET /findings?rule=${rule}`)).toHaveLength(wanted);
  },
  async severities(byRule, { api }) {
    for (const [rule, wanted] of Object.entries(byRule))
      expect((await api(`GET /findings?rule=${rule}`))[0].severity).toBe(wanted);
  },
  async neverShown(text, running) {
    for (const path of ['datasets', 'jobs', 'runs', 'activities', 'findings'])
      expect(JSON.stringify(await running.api(`GET /${path}`))).not.toContain(text);
    expect(String(await exported(running, { format: 'json' }))).not.toContain(text);
  },
};

const ORDERS = ['as given', 'in reverse', 'in one batch'];

it.runIf(files.length > 0).each(files.flatMap((file) => ORDERS.map((order) => [file, order])))(
  '%s, %s',
  async (file, order) => {
    const { events, expect: wanted } = JSON.parse(readFileSync(join(CASES, file), 'utf8'));
    const running = installation();
    const batches =
      order === 'in one batch' ? [events] : (order === 'as given' ? events : events.toReversed()).map((one) => [one]);
    for (const batch of batches)
      for (const receipt of await running.send(...batch))
        expect(receipt.warnings.map(({ code }) => code)).not.toContain('projection-failed');
    for (const [key, value] of Object.entries(wanted)) await CHECKS[key](value, running);
  },
);
