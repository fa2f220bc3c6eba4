import { DAY_MS } from '@/lib/base/time';
import { aboutJob } from '../conditions';
import type { Rule } from '../rule';

/** The threshold is in days. */
export const declarationStale: Rule<'declaration-stale'> = {
  id: 'declaration-stale',
  kind: 'gap',
  severity: 'low',
  threshold: 365,
  onJob: ({ job, setting, hasPassed }) =>
    job.declared && hasPassed(Date.parse(job.lastSeen) + setting.threshold * DAY_MS) ? [aboutJob(job)] : [],
  incident: ({ job }) => `stale ${job?.namespace}`,
};
