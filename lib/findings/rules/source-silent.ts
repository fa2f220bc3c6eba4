import { HOUR_MS } from '@/lib/base/time';
import { aboutJob } from '../conditions';
import type { Rule } from '../rule';

/** The threshold is a multiple of the usual pause. An emitter that stops silences its namespace, which is one incident. */
export const sourceSilent: Rule<'source-silent'> = {
  id: 'source-silent',
  kind: 'drift',
  severity: 'medium',
  threshold: 3,
  onJob({ job, cadence, setting, hasPassed }) {
    if (!cadence?.pause) return [];
    // The longest pause allows for weekends.
    const patience = Math.max(HOUR_MS, cadence.pause.longest * 1.5, cadence.pause.usual * setting.threshold);
    return hasPassed(Date.parse(job.lastSeen) + patience) ? [aboutJob(job)] : [];
  },
  incident: ({ job }) => `silent ${job?.namespace}`,
};
