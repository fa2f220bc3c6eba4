import { z } from 'zod';
import { selectFindings, selectLatestOccurrences } from '@/db/queries/findings';
import { selectIoSets, selectTouches } from '@/db/queries/io-sets';
import { selectRecentRuns, selectRunsOfIoSets } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { byId, groupBy, idsOf, indexBy, pluck, required, sortBy } from '@/lib/base/collections';
import type { Page, PageQuery } from '@/lib/base/page';
import { numericCursor } from '@/lib/base/page';
import { isoTime } from '@/lib/base/time';
import { describeDatasets, resolveDatasets } from '@/lib/lineage/datasets';
import { reach } from '@/lib/lineage/graph/reach';
import { identifyDataset, jobIdOf, nameOf } from '@/lib/lineage/identity';
import { observedRuns } from '@/lib/lineage/io-set';
import { hasFailed } from '@/lib/lineage/run-facts';
import { getRuns, runSchema } from '@/lib/lineage/runs';
import { nameSchema } from '@/lib/openlineage/naming';
import { holdsNoPersonalData } from '@/lib/register/evidence/claims';
import { loadDatasetEvidence } from '@/lib/register/evidence/dataset-evidence';

const named = nameSchema.extend({ id: z.string() });
const optional = z.string().nullable();

export const failingStepSchema = z.object({
  dataset: named,
  job: nameSchema,
  distance: z.int(),
  since: z.string(),
  runKey: z.string(),
  findingId: z.string(),
});
export type FailingStep = z.infer<typeof failingStepSchema>;

export const accessSchema = z.object({ at: z.string(), read: z.boolean(), wrote: z.boolean(), run: runSchema });
export type Access = z.infer<typeof accessSchema>;

export const copySchema = z.object({
  dataset: named,
  distance: z.int(),
  via: nameSchema.nullable(),
  attempted: z.boolean(),
  state: z
    .enum(['holds', 'overwritten', 'dropped', 'no-personal-data'])
    .describe('`overwritten`: replaced whole since the date, and after the dataset that feeds it'),
  overwrittenAt: optional,
});
export type Copy = z.infer<typeof copySchema>;

const RUNS_READ = 200;

/** The dataset and those upstream whose checks were failing when its own last did. The one that began first comes first. */
export async function traceFailure(db: Reader, datasetId: string): Promise<FailingStep[]> {
  const upstream = await reach(db, [datasetId], 'upstream');
  const rows = (await selectFindings(db)).flatMap((row) => {
    const { job, dataset } = row.subject;
    return row.rule === 'assertion-failed' && job && dataset
      ? { ...row, job, datasetId: identifyDataset(dataset).id }
      : [];
  });
  const resolve = await resolveDatasets(db, pluck(rows, 'datasetId'));
  const onPath = rows
    .map((row) => ({ ...row, dataset: resolve(row.datasetId) }))
    .filter(({ dataset }) => upstream.has(dataset.id));
  const until = Math.max(...onPath.filter(({ dataset }) => dataset.id === datasetId).map((row) => row.lastSeen));

  const steps: FailingStep[] = [];
  for (const { id, job, dataset } of onPath) {
    const failed = indexBy(await selectLatestOccurrences(db, id, RUNS_READ), (one) => one.runKey);
    // A run that broke off before its checks neither passed nor failed them.
    const runs = (await selectRecentRuns(db, [jobIdOf(job)], RUNS_READ)).filter(
      (run) => run.firstSeen <= until && (failed.has(run.id) || !hasFailed(run.state)),
    );
    const first = failed.get(runs[runs.findLastIndex((run) => !failed.has(run.id)) + 1]?.id ?? '');
    if (!first) continue;
    const distance = upstream.get(dataset.id)?.distance ?? 0;
    steps.push({ dataset, job, distance, since: isoTime(first.at), runKey: first.runKey, findingId: id });
  }
  return sortBy(
    steps,
    ({ since }) => Date.parse(since),
    ({ distance }) => -distance,
  );
}

/** The runs that read or wrote a dataset, newest first. The cursor is a time. */
export async function listAccesses(db: Reader, datasetId: string, { limit, cursor }: PageQuery): Promise<Page<Access>> {
  const sides = groupBy(await selectTouches(db, { rootIds: [datasetId] }), (one) => one.ioSetId);
  const total = observedRuns(await selectIoSets(db, sides.keys()));
  const [before = Number.MAX_SAFE_INTEGER, skip = 0] = cursor?.split('.').map((part) => numericCursor(part) ?? 0) ?? [];
  const rows = await selectRunsOfIoSets(db, sides.keys(), before, skip + limit + 1);
  const shown = rows.slice(skip, skip + limit);
  const next = rows[skip + limit];
  const runs = byId(await getRuns(db, idsOf(shown)));
  const items = shown.map(({ id, ioSetId, firstSeen }) => {
    const touched = (side: string): boolean => sides.get(ioSetId)?.some((one) => one.side === side) ?? false;
    const run = required(runs.get(id), 'run');
    return { at: isoTime(firstSeen), read: touched('input'), wrote: touched('output'), run };
  });
  const tied = rows.slice(0, skip + limit).filter((row) => row.firstSeen === next?.firstSeen);
  return { items, total, nextCursor: next ? `${next.firstSeen + 1}.${tied.length}` : null };
}

/** Every dataset that an erasure in this one has to reach. It stops at those tagged as holding no personal data. */
export async function traceCopies(db: Reader, datasetId: string, since: number | undefined): Promise<Copy[]> {
  const anonymous = new Set<string>();
  const reached = await reach(db, [datasetId], 'downstream', {
    async onward(ids) {
      for (const dataset of (await loadDatasetEvidence(db, ids)).values())
        if (holdsNoPersonalData(dataset)) anonymous.add(dataset.id);
      return ids.filter((id) => !anonymous.has(id));
    },
  });
  const resolve = await resolveDatasets(db, reached.keys());
  const datasets = byId(await describeDatasets(db, [...reached.keys()].map(resolve)));
  // A copy that was made anew from a stale one is stale too.
  const cleanSince = new Map([[datasetId, since]]);
  return [...reached].slice(1).map(([id, { distance, via, attempted }]) => {
    const { droppedAt, overwrittenAt } = required(datasets.get(id), 'dataset');
    const needed = cleanSince.get(via ?? '');
    const at = Date.parse(droppedAt ?? overwrittenAt ?? '');
    const fresh = needed !== undefined && at >= needed;
    if (fresh) cleanSince.set(id, droppedAt ? needed : at);
    const state = anonymous.has(id) ? 'no-personal-data' : droppedAt ? 'dropped' : fresh ? 'overwritten' : 'holds';
    return { dataset: resolve(id), distance, via: via ? nameOf(resolve(via)) : null, attempted, state, overwrittenAt };
  });
}
