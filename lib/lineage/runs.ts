import { z } from 'zod';
import { type EventFilter, selectEventsOfRuns } from '@/db/queries/events';
import { selectJobs } from '@/db/queries/jobs';
import {
  pageOfRuns,
  type RunFilter,
  type RunRow,
  selectRecentRuns,
  selectRuns,
  selectRunsByRunId,
} from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { byId, isPresent, mapValues, pluck, required, sameJson, uniqueById } from '@/lib/base/collections';
import { keysetPage, type Page, type PageQuery } from '@/lib/base/page';
import { isoTime, isoTimeOrNull } from '@/lib/base/time';
import { readEvents } from '@/lib/evidence/read-events';
import { otherEnvironment } from '@/lib/openlineage/environment';
import { maskSecrets } from '@/lib/openlineage/mask';
import { canonicalRunId, type Name, nameSchema } from '@/lib/openlineage/naming';
import { checkedProvenance, checkedProvenanceSchema, checksOf } from './commit-check';
import { resolveDatasets, sortByName } from './datasets';
import { nameOf } from './identity';
import { processingOf } from './job-facts';
import { currentIds } from './naming/former-ids';
import { resolveEvent } from './naming/resolve-event';
import { loadRules, STANDARD_RULES } from './naming/rules';
import type { FailedCheck } from './run-facts';
import { failedChecksIn, RUN_STATES } from './run-facts';
import { current } from './stamp';
import { isHidden } from './visibility';

const optional = z.string().nullable();
const runReference = z.object({ job: nameSchema, runId: z.string() });

export const runSchema = runReference.extend({
  id: z.string(),
  state: z.enum(RUN_STATES),
  startedAt: optional,
  endedAt: optional,
  lastEventAt: z.string(),
  error: optional,
  withheld: z.boolean().describe('It has an error text or check values that this reader may not see'),
  inputs: z.array(nameSchema),
  outputs: z.array(nameSchema),
  provenance: checkedProvenanceSchema.extend({ repository: optional }),
  parent: runReference.extend({ root: runReference.nullable() }).nullable(),
  sentAs: z.array(z.string()).describe('The other names that its events gave the job'),
  statementRunIds: z.array(z.string()).describe('Of its SQL statements, which were reported as runs of their own'),
  user: optional.describe('Who ran it, where the source says'),
  purpose: optional,
  legalBasis: optional,
  failedChecks: z.array(
    z.object({
      name: z.string(),
      dataset: nameSchema.nullable(),
      column: optional,
      warns: z.boolean().describe('It is set to warn, and not to stop the pipeline'),
      expected: optional,
      actual: optional,
    }),
  ),
});
export type RunSummary = z.infer<typeof runSchema>;

async function describeRuns(db: Reader, runs: RunRow[]): Promise<RunSummary[]> {
  const jobs = byId(await selectJobs(db, pluck(runs, 'jobId')));
  const datasetIds = runs.flatMap(({ facts }) => [...facts.inputs, ...facts.outputs]);
  const resolve = await resolveDatasets(db, datasetIds);
  const named = (ids: string[]): Name[] => sortByName(uniqueById(ids.map(resolve)).map(nameOf));
  const checks = await checksOf(db, runs);
  const cited = runs.flatMap(({ facts }) => [current(facts.error), ...pluck(facts.failedChecks ?? [], 'eventId')]);
  const events = await readEvents(db, cited.filter(isPresent));
  const rules = events.size > 0 ? await loadRules(db) : STANDARD_RULES;
  const failedIn = mapValues(events, (event, id) => failedChecksIn(resolveEvent({ id, event }, rules)));
  const describeCheck = (check: FailedCheck, shown: boolean): RunSummary['failedChecks'][number] => {
    const { name, column, warns, dataset, eventId } = check;
    if (isHidden(db, dataset)) return { name: '', column: null, warns, dataset, expected: null, actual: null };
    const sent = required(failedIn.get(eventId), 'event').find(
      (one) => shown && one.name === name && one.column === column && sameJson(one.dataset, dataset),
    );
    return { name, column, warns, dataset, expected: sent?.expected ?? null, actual: sent?.actual ?? null };
  };
  return runs.map(({ id, runId, jobId, state, lastSeen, facts, commitCheckId }) => {
    const error = events.get(current(facts.error) ?? '')?.run?.error ?? null;
    const job = nameOf(required(jobs.get(jobId ?? ''), 'job'));
    const inputs = named(facts.inputs);
    const outputs = named(facts.outputs);
    const shown = db.visibility.freeText && !isHidden(db, job, ...inputs, ...outputs);
    return {
      id,
      runId: required(runId, 'runId'),
      job,
      state,
      startedAt: isoTimeOrNull(facts.startedAt),
      endedAt: isoTimeOrNull(current(facts.end)?.at),
      lastEventAt: isoTime(lastSeen),
      error: shown ? error && maskSecrets(error) : null,
      withheld: !shown && Boolean(error ?? facts.failedChecks),
      inputs,
      outputs,
      provenance: {
        ...checkedProvenance(facts, checks.get(commitCheckId)),
        repository: current(facts.location)?.repository ?? null,
      },
      parent: current(facts.parent),
      sentAs: isHidden(db, job) ? [] : (facts.sentAs ?? []),
      statementRunIds: Object.keys(facts.parts ?? {}).sort(),
      user: current(facts.user),
      ...processingOf(facts),
      failedChecks: (facts.failedChecks ?? []).map((check) => describeCheck(check, shown)),
    };
  });
}

/** The runId of the run that this one is a SQL statement of, or else itself. */
async function wholeRunId(db: Reader, runId: string): Promise<string> {
  if ((await selectRunsByRunId(db, [runId])).length > 0) return runId;
  const [first] = await selectEventsOfRuns(db, [runId]);
  return (first && (await readEvents(db, [first.id])).get(first.id)?.run?.parent?.runId) ?? runId;
}

/** Finds the events that a run was made of. */
export function eventsOfRun({ job, runId, sentAs, statementRunIds }: RunSummary): EventFilter {
  return { runIds: [runId, ...statementRunIds], jobs: { names: [job.name, ...sentAs], environment: job.environment } };
}

export async function findJobId(db: Reader, id: string): Promise<string> {
  const ids = await currentIds(db, id);
  const jobs = byId(await selectJobs(db, ids));
  return ids.find((one) => jobs.has(one)) ?? id;
}

export async function listRuns(
  db: Reader,
  { limit, cursor, runId, jobId, state, environment }: RunFilter & PageQuery,
): Promise<Page<RunSummary>> {
  const filter = {
    jobId: jobId && (await findJobId(db, jobId)),
    state,
    environment: otherEnvironment(environment),
    runId: runId && (await wholeRunId(db, canonicalRunId(runId))),
  };
  return keysetPage(
    limit,
    (rows) => pageOfRuns(db, filter, cursor, rows),
    (row) => row.id,
    (rows) => describeRuns(db, rows),
  );
}

/** The runs with these keys, in that order. */
export async function getRuns(db: Reader, keys: string[]): Promise<RunSummary[]> {
  const rows = byId((await selectRuns(db, keys)).filter((row) => row.runId !== null));
  return describeRuns(db, keys.map((key) => rows.get(key)).filter(isPresent));
}

/** A job's latest finished runs, newest first. Unlike a page of runs, it counts nothing. */
export async function latestRuns(db: Reader, jobId: string, limit: number): Promise<RunSummary[]> {
  return getRuns(db, (await selectRecentRuns(db, [jobId], limit)).map(({ id }) => id).reverse());
}
