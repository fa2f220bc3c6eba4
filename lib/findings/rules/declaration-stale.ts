import { DAY_MS } from '@/lib/base/time';
import { aboutJob } from '../conditions';
import type { Rule } from '../rule';

/** The threshold is in days. */
export const declarationStale: Rule<'declaration-stale'> = {
  id: 'declaration-stale',
  kind: 'gap',
  severity: 'low',
  threshold: 365,
  survey: ({ now, jobs, settingOf }) =>
    jobs
      .filter(
        (job) =>
          job.declared &&
          now - Date.parse(job.lastSeen) > settingOf(declarationStale, job.activityId).threshold * DAY_MS,
      )
      .map(aboutJob),
  incident: ({ job }) => `stale ${job?.namespace}`,
};
