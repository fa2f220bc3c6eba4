import { groupBy, pluck } from '@/lib/base/collections';
import type { Name } from '@/lib/openlineage/naming';
import type { JobSummary, Work } from '@/lib/register/assignment/job-summaries';

export type CitedJob = Name & Pick<Work, 'runs' | 'failed' | 'latest'>;

/** By activity. */
export function citeJobs(jobs: JobSummary[]): Map<string | null, CitedJob[]> {
  const all = jobs.flatMap(({ namespace, name, work }) =>
    work.map(({ activityId, runs, failed, latest }) => ({
      activityId,
      job: { namespace, name, runs, failed, latest },
    })),
  );
  return new Map(
    Array.from(
      groupBy(all, (one) => one.activityId),
      ([id, own]) => [id, pluck(own, 'job')],
    ),
  );
}
