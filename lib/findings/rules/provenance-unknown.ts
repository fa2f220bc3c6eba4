import { provenanceOf } from '@/lib/lineage/run-facts';
import { aboutJob } from '../conditions';
import type { Rule } from '../rule';

/** Switching it on for an activity is how that activity requires provenance. */
export const provenanceUnknown: Rule<'provenance-unknown'> = {
  id: 'provenance-unknown',
  kind: 'control',
  severity: 'medium',
  offByDefault: true,
  onJob: ({ job, latestRun: run, setting }) =>
    run && setting.enabled && provenanceOf(run.facts).commit === null
      ? [{ ...aboutJob(job), at: run.firstSeen, runKey: run.id }]
      : [],
};
