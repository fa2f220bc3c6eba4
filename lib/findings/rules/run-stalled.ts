import { groupBy, sortBy } from '@/lib/base/collections';
import { HOUR_MS } from '@/lib/base/time';
import { aboutJob } from '../conditions';
import type { Rule } from '../rule';

/** The threshold is a multiple of the job's longest recent run. A job that never completed has no measure. */
export const runStalled: Rule<'run-stalled'> = {
  id: 'run-stalled',
  kind: 'control',
  severity: 'medium',
  threshold: 3,
  survey({ now, jobs, unfinished, tempoOf, settingOf }) {
    const byJob = groupBy(
      sortBy(unfinished, (run) => run.lastSeen),
      (run) => run.jobId,
    );
    return jobs.flatMap((job) => {
      const longest = tempoOf(job.id)?.longestRun ?? null;
      if (job.streaming || longest === null) return [];
      const patience = Math.max(HOUR_MS, longest * settingOf(runStalled, job.activityId).threshold);
      const run = byJob.get(job.id)?.findLast(({ lastSeen }) => now - lastSeen > patience);
      return run ? { ...aboutJob(job), at: run.lastSeen, runKey: run.id } : [];
    });
  },
  recoveredBy: ({ state }) => state === 'COMPLETE',
};
