import { HOUR_MS } from '@/lib/base/time';
import { aboutJob } from '../conditions';
import type { Rule } from '../rule';

/** The threshold is a multiple of the job's longest recent run. A job that never completed has no measure. */
export const runStalled: Rule<'run-stalled'> = {
  id: 'run-stalled',
  kind: 'control',
  severity: 'medium',
  threshold: 3,
  onJob({ job, unfinished, cadence, setting, hasPassed }) {
    const longest = cadence?.longestRun ?? null;
    if (job.streaming || longest === null) return [];
    const patience = Math.max(HOUR_MS, longest * setting.threshold);
    const run = unfinished.findLast(({ lastSeen }) => hasPassed(lastSeen + patience));
    return run ? [{ ...aboutJob(job), at: run.lastSeen, runKey: run.id }] : [];
  },
  recoveredBy: ({ state }) => state === 'COMPLETE',
};
