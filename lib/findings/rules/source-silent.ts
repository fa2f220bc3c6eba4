import { HOUR_MS } from '@/lib/base/time';
import { aboutJob } from '../conditions';
import type { Rule } from '../rule';

/** The threshold is a multiple of the usual pause. An emitter that stops silences its namespace, which is one incident. */
export const sourceSilent: Rule<'source-silent'> = {
  id: 'source-silent',
  kind: 'drift',
  severity: 'medium',
  threshold: 3,
  survey: ({ now, jobs, tempoOf, settingOf }) =>
    jobs.flatMap((job) => {
      const pause = tempoOf(job.id)?.pause;
      if (!pause) return [];
      // The longest pause allows for weekends.
      const patience = Math.max(
        HOUR_MS,
        pause.longest * 1.5,
        pause.usual * settingOf(sourceSilent, job.activityId).threshold,
      );
      return now - Date.parse(job.lastSeen) > patience ? aboutJob(job) : [];
    }),
  incident: ({ job }) => `silent ${job?.namespace}`,
};
