import { z } from 'zod';
import { selectEventBytes } from '@/db/queries/events';
import { selectRunsOfIoSets } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import {
  byId,
  groupBy,
  idsOf,
  isPresent,
  pluck,
  required,
  sortBy,
  sortByFields,
  sumOf,
  uniqueById,
} from '@/lib/base/collections';
import { isoTime } from '@/lib/base/time';
import { listEvents } from '@/lib/evidence/read-events';
import { firstDataset, resolveDatasets } from '@/lib/lineage/datasets';
import { graphAt } from '@/lib/lineage/graph/source';
import { nameOf } from '@/lib/lineage/identity';
import { observedRuns } from '@/lib/lineage/io-set';
import { hasFailed } from '@/lib/lineage/run-facts';
import { eventsOfRun, getRuns, runSchema } from '@/lib/lineage/runs';
import { isHidden, touchesHidden } from '@/lib/lineage/visibility';
import { nameSchema } from '@/lib/openlineage/naming';
import { shownFacets } from '@/lib/openlineage/shown-facets';
import { jobHistory } from '@/lib/register/assignment/job-summaries';
import { getJobs } from '@/lib/register/assignment/jobs';

export const edgeDetailSchema = z.object({
  from: nameSchema,
  to: nameSchema,
  job: nameSchema.nullable(),
  declared: z.boolean(),
  lastSeen: z.string(),
  activityId: z.string().nullable(),
  purpose: z.string().nullable(),
  legalBasis: z.string().nullable(),
  sql: z.string().nullable().describe('Of the latest run, with its literals masked, for those who may read events'),
  owners: z.array(z.string()),
  totalRuns: z.int(),
  failedRuns: z.int(),
  runs: z
    .array(runSchema)
    .describe('The latest, and the latest that failed. None in a view of what was known earlier.'),
});
export type EdgeDetail = z.infer<typeof edgeDetailSchema>;

const RUNS_READ = 500;
const RUNS_SHOWN = 5;
const JOBS_SHOWN = 20;
const ownersSchema = z.object({ owners: z.array(z.object({ name: z.string() })) });

/** What each job that has this edge did, and why. */
export async function describeEdge(db: Reader, fromId: string, toId: string, asOf?: number): Promise<EdgeDetail[]> {
  const source = await graphAt(db, asOf, (await firstDataset(db, [toId]))?.environment);
  const upstream = await source.edges({ rootIds: [toId], direction: 'upstream' }, 100_000);
  const rows = upstream.filter(({ from }) => from === fromId);
  if (rows.length === 0) return [];
  const all = sortByFields(uniqueById(pluck(rows, 'ioSet')), 'lastSeen');
  const byJob = groupBy(all, (one) => one.jobId);
  const jobIds = [...byJob.keys()].filter(isPresent);
  const resolve = await source.datasets([fromId, toId]);
  const names = await source.jobs(all);
  const placed = source.stored && asOf ? await jobHistory.at(db, asOf, jobIds) : byId(await getJobs(db, jobIds));

  const details: EdgeDetail[] = [];
  for (const [jobId, ioSets] of [...byJob].slice(-JOBS_SHOWN)) {
    const latest = required(ioSets.at(-1), 'footprint');
    // A run's row is today's, which a late event may have changed.
    const recent = source.stored
      ? []
      : await selectRunsOfIoSets(db, idsOf(ioSets), (asOf ?? Number.MAX_SAFE_INTEGER - 1) + 1, RUNS_READ);
    const shown = new Set([
      ...recent.slice(0, RUNS_SHOWN),
      ...recent.filter(({ state }) => hasFailed(state)).slice(0, RUNS_SHOWN),
    ]);
    const runs = await getRuns(db, idsOf(shown));
    // Of a script's statements, those that wrote the target.
    const parts = Object.entries(recent[0]?.facts.parts ?? {});
    const written = parts.flatMap(([, part]) => part.outputs);
    const rootOf = await resolveDatasets(db, written);
    const statementRunIds = parts
      .filter(([, part]) => part.outputs.some((id) => rootOf(id).id === toId))
      .map(([runId]) => runId);
    const events = runs[0]
      ? (await listEvents(db, { ...eventsOfRun({ ...runs[0], statementRunIds }), limit: 10 })).items
      : [];
    const sent = await selectEventBytes(db, [latest.eventId, ...idsOf(events)]);
    const ofStatement = new Set(idsOf(events.filter(({ runId }) => statementRunIds.includes(runId ?? ''))));
    const hidden = await Promise.all(sent.map((event) => touchesHidden(db, event)));
    const facets = sortBy(hidden.includes(true) ? [] : sent, ({ id }) => Number(ofStatement.has(id))).flatMap(
      ({ bytes }) => shownFacets(bytes),
    );
    const ownership = facets.findLast(
      ({ owner, name, json }) => owner === 'job' && name === 'ownership' && json.endsWith('}'),
    );
    const showsSql = db.visibility.freeText && !isHidden(db, resolve(fromId), resolve(toId), names.get(jobId) ?? null);
    details.push({
      from: nameOf(resolve(fromId)),
      to: nameOf(resolve(toId)),
      job: names.get(jobId) ?? null,
      declared: ioSets.every((one) => one.isStatic),
      lastSeen: isoTime(latest.lastSeen),
      activityId: placed.get(jobId ?? '')?.activityId ?? null,
      purpose: latest.purpose,
      legalBasis: latest.legalBasis,
      sql: (showsSql && facets.findLast((facet) => facet.sql)?.sql) || null,
      owners: ownersSchema.safeParse(JSON.parse(ownership?.json ?? '{}')).data?.owners.map(({ name }) => name) ?? [],
      totalRuns: observedRuns(ioSets),
      failedRuns: sumOf(ioSets, 'failedRuns'),
      runs,
    });
  }
  return details;
}
