import { groupBy, mapValues, pluck } from '@/lib/base/collections';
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
  const byActivity = groupBy(all, (one) => one.activityId);
  return mapValues(byActivity, (own) => pluck(own, 'job'));
}
