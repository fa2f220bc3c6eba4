import { selectOfAllJobs } from '@/db/queries/inbox';
import type { IoSetRow } from '@/db/queries/io-sets';
import { countRunsUntil, selectLatestOfIoSets } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { groupBy, idsOf, indexBy, pluck, sortBy, sortByFields, sumOf } from '@/lib/base/collections';
import { isoTime } from '@/lib/base/time';
import { historyOf, predatesHistory } from '@/lib/evidence/history';
import { type CheckedProvenance, checkedProvenance, checksOf } from '@/lib/lineage/commit-check';
import { sortByName } from '@/lib/lineage/datasets';
import { observedRuns } from '@/lib/lineage/io-set';
import type { Run } from '@/lib/lineage/run-facts';
import { type AssignmentIndex, loadAssignmentIndex } from './assignment-index';
import { jobsUnder, type PlacedJob } from './jobs';

/** A job's runs that count towards one activity, or towards none. */
export interface Work {
  activityId: string | null;
  firstSeen: number;
  lastSeen: number;
  runs: number;
  failed: number;
  /** Error messages and SQL can hold personal data and secrets, so they are not in it. */
  latest: CheckedProvenance & { at: string; eventId: string };
}

export type JobSummary = PlacedJob & { work: Work[] };

export const jobHistory = historyOf<JobSummary>('job');

type Counted = Pick<Work, 'runs' | 'failed'> & { latest: Run | undefined };

async function counterOf(db: Reader, all: IoSetRow[], until?: number): Promise<(own: IoSetRow[]) => Promise<Counted>> {
  if (until !== undefined)
    return async (own) => {
      const { latest, ...counts } = await countRunsUntil(db, idsOf(own), until);
      return { ...counts, latest: latest ?? undefined };
    };
  const latestOf = indexBy(await selectLatestOfIoSets(db, idsOf(all)), (run) => run.ioSetId);
  return async (own) => {
    const runs = own.flatMap(({ id }) => latestOf.get(id) ?? []);
    const latest = sortByFields(runs, 'firstSeen', 'id').at(-1);
    return { runs: observedRuns(own), failed: sumOf(own, 'failedRuns'), latest };
  };
}

/** The index's jobs, with the runs that had begun by `until`. */
export async function summariseJobs(
  db: Reader,
  assignmentIndex: AssignmentIndex,
  until?: number,
): Promise<JobSummary[]> {
  const count = await counterOf(db, [...assignmentIndex.ioSets.values()].flat(), until);
  const parts = [];
  for (const [activityId, ioSets] of sortBy(assignmentIndex.ioSets, ([id]) => id ?? ''))
    for (const [jobId, own] of groupBy(ioSets, (one) => one.jobId))
      parts.push({ activityId, jobId, own, ...(await count(own)) });
  const checks = await checksOf(db, pluck(parts, 'latest'));
  const byJob = groupBy(parts, ({ jobId }) => jobId);
  return (await jobsUnder(db, assignmentIndex.assignments)).map((job) => ({
    ...job,
    work: (byJob.get(job.id) ?? []).flatMap(({ activityId, own, runs, failed, latest }): Work | [] => {
      if (!latest) return [];
      const provenance = checkedProvenance(latest.facts, checks.get(latest.commitCheckId));
      return {
        activityId,
        firstSeen: own.reduce((first, one) => Math.min(first, one.firstSeen), Number.POSITIVE_INFINITY),
        lastSeen: Math.min(own.at(-1)?.lastSeen ?? 0, until ?? Number.POSITIVE_INFINITY),
        runs,
        failed,
        latest: { ...provenance, at: isoTime(latest.firstSeen), eventId: latest.eventId },
      };
    }),
  }));
}

/** All of production's jobs, as they stand or were known at `asOf`. */
export async function loadJobSummaries(db: Reader, asOf?: number): Promise<JobSummary[]> {
  if (asOf === undefined) return sortByName((await selectOfAllJobs(db, 'summary')).map(({ body }) => body));
  if (await predatesHistory(db, asOf)) return summariseJobs(db, await loadAssignmentIndex(db, { asOf }), asOf);
  return sortByName((await jobHistory.at(db, asOf)).values());
}
