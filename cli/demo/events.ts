import { randomUUID } from 'node:crypto';
import { DAY_MS } from '@/lib/base/time';
import type { DemoDataset } from './datasets';
import type { Pipeline, Step } from './pipelines';

const DAYS = 120;
const MINUTE_MS = 60_000;
const ENVELOPE = {
  producer: 'https://example.com/demo-emitter',
  schemaURL: 'https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent',
};

const OVERWRITE = { lifecycleStateChange: { lifecycleStateChange: 'OVERWRITE' } };

const columnsOf = ({ facets }: DemoDataset): string[] =>
  (facets.schema as { fields: { name: string }[] }).fields.map(({ name }) => name);

/** Each column comes from the inputs' columns of the same name. */
function written(output: DemoDataset, { reads, failedCheckOn, overwrites }: Step, daysAgo: number): DemoDataset {
  const sourcesOf = (column: string): object[] =>
    reads.flatMap((input) =>
      columnsOf(input)
        .filter((field) => field.toLowerCase() === column.toLowerCase())
        .map((field) => ({
          namespace: input.namespace,
          name: input.name,
          field,
          transformations: [{ type: 'DIRECT', subtype: 'IDENTITY' }],
        })),
    );
  const fields = Object.fromEntries(columnsOf(output).map((column) => [column, { inputFields: sourcesOf(column) }]));
  const checks = failedCheckOn && {
    dataQualityAssertions: {
      assertions: [{ assertion: 'not_null', column: 'EMAIL', success: !failedCheckOn.includes(daysAgo) }],
    },
  };
  return {
    ...output,
    facets: { ...output.facets, columnLineage: { fields }, ...checks, ...(overwrites && OVERWRITE) },
  };
}

function runOf(
  { tool, namespace, name, jobFacets, commitOn, steps }: Pipeline,
  start: number,
  daysAgo: number,
): object[] {
  const at = (minutes: number): string => new Date(start + minutes * MINUTE_MS).toISOString();
  const facets = { jobType: { processingType: 'BATCH', integration: tool, jobType: 'JOB' }, ...jobFacets };
  const parent = name === null ? undefined : { run: { runId: randomUUID() }, job: { namespace, name } };
  const { commit, signed } = commitOn?.(daysAgo) ?? {};
  const failedAt = steps.findIndex((step) => step.failures?.[daysAgo]);
  const events = steps.slice(0, failedAt < 0 ? undefined : failedAt + 1).flatMap((step, index) => {
    const error = step.failures?.[daysAgo];
    const own = {
      sql: step.sql && { query: step.sql },
      sourceCodeLocation: commit && { type: 'git', url: 'https://git.example.com/data/pipelines', version: commit },
    };
    const job = { namespace, name: name === null ? step.name : `${name}.${step.name}`, facets: { ...facets, ...own } };
    const run = { runId: randomUUID(), facets: { parent, provenance: commit && { commit_signed: signed } } };
    const ending = error
      ? {
          eventType: 'FAIL',
          run: { ...run, facets: { ...run.facets, errorMessage: { message: error, programmingLanguage: 'python' } } },
        }
      : { eventType: 'COMPLETE', run, outputs: step.writes.map((output) => written(output, step, daysAgo)) };
    return [
      { eventType: 'START', eventTime: at(10 * index + 1), run, job, inputs: step.reads },
      { eventTime: at(10 * index + 4 + ((daysAgo * 7 + index) % 5)), job, ...ending },
    ];
  });
  const whole = (eventType: string, minutes: number): object[] =>
    parent ? [{ eventType, eventTime: at(minutes), run: parent.run, job: { ...parent.job, facets } }] : [];
  return [...whole('START', 0), ...events, ...whole(failedAt < 0 ? 'COMPLETE' : 'FAIL', 10 * steps.length)];
}

/** Four months of a pipeline's runs, ending yesterday. */
export function eventsOf(pipeline: Pipeline, now: number): Buffer[] {
  const days = Array.from({ length: DAYS }, (_, index) => DAYS - index).filter(
    (daysAgo) => (daysAgo - 1) % (pipeline.everyDays ?? 1) === 0,
  );
  return days
    .flatMap((daysAgo) =>
      runOf(pipeline, now - (now % DAY_MS) - daysAgo * DAY_MS + pipeline.hour * 60 * MINUTE_MS, daysAgo),
    )
    .map((event) => Buffer.from(JSON.stringify({ ...event, ...ENVELOPE })));
}
