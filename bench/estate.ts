// A seeded estate: 2,000 jobs in chains 20 deep, over 10,000 datasets, for 300 purposes.

export const JOBS = 2000;
export const ACTIVITIES = 300;
const DEPTH = 20;
const FAILURES = 0.02;
const ROUND_MS = 10_000;
/** Where jobs run daily, most have been silent for over an hour, and the rules then read their recent runs. */
const HOURS_AGO = Date.now() - 3 * 3_600_000;
export const NAMESPACE = 'snowflake://acme-prod';

const PRODUCER = 'https://github.com/OpenLineage/OpenLineage/tree/1.37.0/integration/dbt';
const WORDS =
  'customer order invoice payment email address amount status region product session consent contract device branch claim'.split(
    ' ',
  );
const TYPES = ['VARCHAR', 'NUMBER', 'TIMESTAMP_NTZ', 'BOOLEAN'];

type Random = () => number;

/** Park and Miller's generator. */
function seeded(seed: number): Random {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

const hex = (random: Random, length: number): string =>
  Array.from({ length }, () => Math.floor(random() * 16).toString(16)).join('');

const facet = (kind: string, body: object): object => ({
  _producer: PRODUCER,
  _schemaURL: `https://openlineage.io/spec/facets/1-0-1/${kind}Facet.json`,
  ...body,
});

export const martOf = (job: number): string => `ANALYTICS.DOMAIN_${Math.floor(job / DEPTH)}.MODEL_${job}`;

export const columnsOf = (job: number): string[] =>
  Array.from({ length: 8 }, (_, at) => `${WORDS[(Math.floor(job / DEPTH) + at) % WORDS.length]}_${at}`.toUpperCase());

const schemaOf = (columns: string[]): object =>
  facet('SchemaDataset', { fields: columns.map((name, at) => ({ name, type: TYPES[at % TYPES.length] })) });

/** The part of a job's events that is the same in every run: before it starts, and around the row count when it ends. */
function describe(job: number, jobsPerActivity: number, random: Random): { start: string; end: string[] } {
  const domain = Math.floor(job / DEPTH);
  const columns = columnsOf(job);
  const raw = Array.from({ length: 4 }, (_, at) =>
    `RAW.SOURCE_${domain}.${WORDS[(job + at) % 16]}_${job}`.toUpperCase(),
  );
  const inputs = job % DEPTH === 0 ? raw : [martOf(job - 1), ...raw];
  const purpose = `purpose-${Math.floor(job / jobsPerActivity)}`;
  const head = {
    namespace: `dbt-team-${domain % 10}`,
    name: `domain_${domain}.model_${job}`,
    facets: {
      jobType: facet('JobTypeJob', { processingType: 'BATCH', integration: 'DBT', jobType: 'MODEL' }),
      sql: facet('SQLJob', { query: `select ${columns.join(', ')} from ${inputs.join(' natural join ')}` }),
      sourceCodeLocation: facet('SourceCodeLocationJob', {
        type: 'git',
        url: 'https://git.acme.example/data/models.git',
        version: hex(random, 40),
      }),
      // One job in twenty states no purpose, and waits in the inbox.
      ...(job % DEPTH !== 7 && { processing: facet('ProcessingJob', { purpose, legal_basis: 'contract' }) }),
    },
  };
  const fields = columns.map((field, at) => {
    const transformations = [{ type: 'DIRECT', subtype: 'IDENTITY' }];
    const name = at < 4 ? inputs[0] : inputs[at % inputs.length];
    return [field, { inputFields: [{ namespace: NAMESPACE, name, field, transformations }] }];
  });
  const output = {
    schema: schemaOf(columns),
    columnLineage: facet('ColumnLineageDataset', { fields: Object.fromEntries(fields) }),
    tags: facet('TagsDataset', { tags: [{ key: 'data_category', value: job % 3 ? 'contact' : 'financial' }] }),
  };
  const text = (inputFacets: object, outputFacets?: object): string =>
    JSON.stringify({
      job: head,
      inputs: inputs.map((name) => ({ namespace: NAMESPACE, name, facets: inputFacets })),
      outputs: [{ namespace: NAMESPACE, name: martOf(job), facets: output, outputFacets }],
      producer: PRODUCER,
      schemaURL: 'https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent',
    }).slice(1);
  const outputStatistics = facet('OutputStatisticsOutputDataset', { rowCount: '?' });
  return { start: text({}), end: text({ schema: schemaOf(columns) }, { outputStatistics }).split('"?"') };
}

/** Every job runs once a round, with a START and a COMPLETE or FAIL. The rounds never end. */
export function* estateEvents(
  since = HOURS_AGO,
  activities = ACTIVITIES,
  seed = 1,
  size = JOBS,
): Generator<string, never> {
  const random = seeded(seed);
  const jobs = Array.from({ length: size }, (_, job) => describe(job, size / activities, random));
  const engine = facet('ProcessingEngineRun', { name: 'dbt', version: '1.9.4' });
  const error = facet('ErrorMessageRun', {
    message: 'Database Error: statement timed out',
    programmingLanguage: 'sql',
  });
  for (let round = 0; ; round++) {
    for (const [job, { start, end }] of jobs.entries()) {
      const at = since + round * ROUND_MS + job * 2;
      const failed = random() < FAILURES;
      // A UUID of version 7, as the OpenLineage clients make them.
      const runId = `${at.toString(16).padStart(12, '0')}7${hex(random, 3)}8${hex(random, 15)}`.replace(
        /(.{8})(.{4})(.{4})(.{4})/,
        '$1-$2-$3-$4-',
      );
      const event = (type: string, time: number, facets: object, rest: string): string =>
        `{"eventType":"${type}","eventTime":"${new Date(time).toISOString()}","run":${JSON.stringify({ runId, facets })},${rest}`;
      yield event('START', at, { processing_engine: engine }, start);
      yield event(
        failed ? 'FAIL' : 'COMPLETE',
        at + 1,
        failed ? { errorMessage: error } : { processing_engine: engine },
        end.join(String(Math.floor(random() * 1e7))),
      );
    }
  }
}

export function take(events: Iterator<string, never>, count: number): string[] {
  return Array.from({ length: count }, () => events.next().value);
}
