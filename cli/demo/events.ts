import { randomUUID } from 'node:crypto';
import type { Store } from '@/db/store';
import { createKey } from '@/lib/auth/keys';
import { groupBy, pluck, required } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { DAY_MS } from '@/lib/base/time';
import { COMMAND_LINE } from '@/lib/evidence/audit-events';
import type { Sender } from '@/lib/ingest/admit';
import type { Outcome } from '@/lib/ingest/ingest';
import { ingestQueue } from '@/lib/ingest/queue';
import type { DemoDataset, Pipeline, Step } from './pipeline';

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
  { tool, namespace, name, jobFacets, commitOn, brief, steps }: Pipeline,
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
    const start = { eventType: 'START', eventTime: at(10 * index + 1), run, job, inputs: step.reads };
    const end = { eventTime: at(10 * index + 4 + ((daysAgo * 7 + index) % 5)), job, ...ending };
    return brief ? [{ ...start, ...end }] : [start, end];
  });
  const whole = (eventType: string, minutes: number): object[] =>
    parent ? [{ eventType, eventTime: at(minutes), run: parent.run, job: { ...parent.job, facets } }] : [];
  return [...whole('START', 0), ...events, ...whole(failedAt < 0 ? 'COMPLETE' : 'FAIL', 10 * steps.length)];
}

/** A pipeline's runs from `first` to `last` days before `now`. Its rhythm has a run yesterday. */
function eventsOf(pipeline: Pipeline, now: number, first: number, last: number = 1): Buffer[] {
  return Array.from({ length: first - last + 1 }, (_, index) => first - index)
    .filter((daysAgo) => (daysAgo - 1) % (pipeline.everyDays ?? 1) === 0)
    .flatMap((daysAgo) =>
      runOf(pipeline, now - (now % DAY_MS) - daysAgo * DAY_MS + pipeline.hour * 60 * MINUTE_MS, daysAgo),
    )
    .map((event) => Buffer.from(JSON.stringify({ ...event, ...ENVELOPE })));
}

/** Gives a function that sends these pipelines' events of some days, each tool's under a key of its own. */
export async function emitters(
  store: Store,
  pipelines: Pipeline[],
  now: number,
): Promise<(first: number, last?: number, only?: Pipeline[]) => Promise<number>> {
  const submit = ingestQueue(store);
  const keys = new Map<string, Sender>();
  for (const tool of new Set(pluck(pipelines, 'tool')))
    keys.set(tool, await createKey(store, COMMAND_LINE, { name: tool.toLowerCase(), role: 'emitter' }));
  return async (first, last, only = pipelines) => {
    const outcomes: Outcome[] = [];
    for (const [tool, own] of groupBy(only, (pipeline) => pipeline.tool)) {
      const events = own.flatMap((pipeline) => eventsOf(pipeline, now, first, last));
      outcomes.push(...(await submit(required(keys.get(tool), 'key'), events)));
    }
    const refusal = outcomes.find((outcome) => outcome instanceof HttpError);
    if (refusal) throw refusal;
    return outcomes.length;
  };
}
