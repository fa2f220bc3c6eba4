// A seeded estate: 2,000 jobs in chains 20 deep, over 10,000 datasets, for 300 purposes.
import { DAY_MS, isoDate, isoTime } from '@/lib/base/time';
import { type Emitter, emitterOf, facet, PRODUCER, type Run } from './emitters';

export const JOBS = 2000;
export const ACTIVITIES = 300;
/** With the RUNNING events and the parents'. */
export const EVENTS_PER_JOB = 2.4;
const DEPTH = 20;
const FAILURES = 0.02;
const NEVER_ENDING = 0.01;
const SCHEMA_CHANGES = 0.01;
const ROUND_MS = 10_000;
/** Where jobs run daily, most have been silent for over an hour, and the rules then read their recent runs. */
const HOURS_AGO = Date.now() - 3 * 3_600_000;
const FIRST_PARTITION = Date.UTC(2024, 0);
export const NAMESPACE = 'snowflake://acme-prod';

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

/** A UUID of version 7, as the OpenLineage clients make them. */
const runIdAt = (at: number, random: Random): string =>
  `${at.toString(16).padStart(12, '0')}7${hex(random, 3)}8${hex(random, 15)}`.replace(
    /(.{8})(.{4})(.{4})(.{4})/,
    '$1-$2-$3-$4-',
  );

export const martOf = (job: number): string => `ANALYTICS.DOMAIN_${Math.floor(job / DEPTH)}.MODEL_${job}`;

export const columnsOf = (job: number): string[] =>
  Array.from({ length: 8 }, (_, at) => `${WORDS[(Math.floor(job / DEPTH) + at) % WORDS.length]}_${at}`.toUpperCase());

const schemaOf = (columns: string[]): object =>
  facet('SchemaDataset', { fields: columns.map((name, at) => ({ name, type: TYPES[at % TYPES.length] })) });

interface Job {
  number: number;
  emitter: Emitter;
  namespace: string;
  name: string;
  inputs: string[];
  columns: string[];
  facets: object;
}

function jobOf(number: number, jobsPerActivity: number, random: Random): Job {
  const domain = Math.floor(number / DEPTH);
  const emitter = emitterOf(domain);
  const raw = Array.from({ length: emitter.readsFiles ? 3 : 4 }, (_, at) =>
    `RAW.SOURCE_${domain}.${WORDS[(number + at) % 16]}_${number}`.toUpperCase(),
  );
  const purpose = `purpose-${Math.floor(number / jobsPerActivity)}`;
  const code = { type: 'git', url: 'https://git.acme.example/data/models.git', version: hex(random, 40) };
  return {
    number,
    emitter,
    namespace: `team-${domain % 10}`,
    name: `domain_${domain}.model_${number}`,
    inputs: number % DEPTH === 0 ? raw : [martOf(number - 1), ...raw],
    columns: columnsOf(number),
    facets: {
      jobType: facet('JobTypeJob', { processingType: 'BATCH', ...emitter.jobType }),
      sourceCodeLocation: facet('SourceCodeLocationJob', code),
      // One job in twenty states no purpose, and waits in the inbox.
      ...(number % DEPTH !== 7 && { processing: facet('ProcessingJob', { purpose, legal_basis: 'contract' }) }),
    },
  };
}

function outputFacetsOf({ number, inputs, columns }: Job): object {
  const fields = columns.map((field, at) => {
    const transformations = [{ type: 'DIRECT', subtype: 'IDENTITY' }];
    const name = at < 4 ? inputs[0] : inputs[at % inputs.length];
    return [field, { inputFields: [{ namespace: NAMESPACE, name, field, transformations }] }];
  });
  return {
    schema: schemaOf(columns),
    columnLineage: facet('ColumnLineageDataset', { fields: Object.fromEntries(fields) }),
    tags: facet('TagsDataset', { tags: [{ key: 'data_category', value: number % 3 ? 'contact' : 'financial' }] }),
  };
}

const eventText = (eventType: string, at: number, rest: object): string =>
  JSON.stringify({
    eventType,
    eventTime: isoTime(at),
    ...rest,
    producer: PRODUCER,
    schemaURL: 'https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent',
  });

function* eventsOf(job: Job, run: Run, random: Random): Generator<string> {
  const { number, emitter, namespace, name, inputs, columns } = job;
  const count = (): number => Math.floor(random() * 1e7);
  const query = `select ${columns.join(', ')} from ${inputs.join(' natural join ')} where loaded_on = '${run.day}'`;
  const files = emitter.readsFiles ? [{ namespace: 's3://acme-lake', name: `raw/feed_${number}/dt=${run.day}` }] : [];
  const read = [...inputs.map((table) => ({ namespace: NAMESPACE, name: table })), ...files];
  const fate = random();
  const ending = fate < NEVER_ENDING ? [] : [fate < NEVER_ENDING + FAILURES ? 'FAIL' : 'COMPLETE'];
  for (const [step, type] of [...emitter.opening, ...ending].entries()) {
    const started = type !== 'START';
    const error = { message: `Statement ${run.id} timed out after ${count()} ms`, programmingLanguage: 'sql' };
    const facets = {
      parent: facet('ParentRun', run.parent),
      ...emitter.runFacets(run, count),
      ...(type === 'FAIL' && { errorMessage: facet('ErrorMessageRun', error) }),
    };
    const outputStatistics = facet('OutputStatisticsOutputDataset', { rowCount: count(), size: count() });
    const written = { namespace: NAMESPACE, name: martOf(number), facets: outputFacetsOf(job) };
    yield eventText(type, run.at + step, {
      run: { runId: run.id, facets },
      job: { namespace, name, facets: { ...job.facets, sql: facet('SQLJob', { query }) } },
      inputs: read.map((one) => ({ ...one, facets: started ? { schema: schemaOf(columnsOf(number)) } : {} })),
      outputs: [{ ...written, outputFacets: started ? { outputStatistics } : {} }],
    });
  }
}

/** Every chain runs once a round under a parent, on the next day's partition. The rounds never end. */
export function* estateEvents(activities = ACTIVITIES, size = JOBS): Generator<string, never> {
  const random = seeded(1);
  const jobs = Array.from({ length: size }, (_, number) => jobOf(number, size / activities, random));
  for (let round = 0; ; round++) {
    const day = isoDate(FIRST_PARTITION + round * DAY_MS);
    for (let first = 0; first < size; first += DEPTH) {
      const begin = HOURS_AGO + round * ROUND_MS + first * 3;
      const domain = first / DEPTH;
      const parent = {
        run: { runId: runIdAt(begin, random) },
        job: { namespace: `team-${domain % 10}`, name: `domain_${domain}` },
      };
      yield eventText('START', begin, parent);
      for (const [index, job] of jobs.slice(first, first + DEPTH).entries()) {
        const at = begin + index * 3;
        if (random() < SCHEMA_CHANGES) job.columns = [...columnsOf(job.number), `ADDED_${round}`];
        yield* eventsOf(job, { id: runIdAt(at, random), at, day, name: job.name, parent }, random);
      }
      yield eventText('COMPLETE', begin + DEPTH * 3, parent);
    }
  }
}

export function take(events: Iterator<string, never>, count: number): string[] {
  return Array.from({ length: count }, () => events.next().value);
}
