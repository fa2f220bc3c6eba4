import { provenanceOf } from '@/lib/lineage/run-facts';
import { aboutJob } from '../conditions';
import type { Rule } from '../rule';

/** Switching it on for an activity is how that activity requires provenance. */
export const provenanceUnknown: Rule<'provenance-unknown'> = {
  id: 'provenance-unknown',
  kind: 'control',
  severity: 'medium',
  offByDefault: true,
  survey: ({ jobs, latestRunOf, settingOf }) =>
    jobs.flatMap((job) => {
      const run = latestRunOf(job.id);
      const lacks =
        run && settingOf(provenanceUnknown, job.activityId).enabled && provenanceOf(run.facts).commit === null;
      return lacks ? { ...aboutJob(job), at: run.firstSeen, runKey: run.id } : [];
    }),
};
