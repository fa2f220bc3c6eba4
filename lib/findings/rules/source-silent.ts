import { HOUR_MS } from '@/lib/base/time';
import { aboutJob } from '../conditions';
import type { Rule } from '../rule';

const FEWEST_RUNS = 5;

/** The usual and the longest pause between runs. Null for a burst, or where one pause dwarfs the others. */
function rhythmOf(starts: number[]): { usual: number; longest: number } | null {
  const pauses = starts
    .slice(1)
    .map((start, index) => start - (starts[index] ?? start))
    .sort((a, b) => a - b);
  const [usual = 0, longest = 0] = [pauses[pauses.length >> 1], pauses.at(-1)];
  const span = pauses.reduce((sum, pause) => sum + pause, 0);
  return starts.length >= FEWEST_RUNS && span >= 3 * HOUR_MS && longest < span / 2 ? { usual, longest } : null;
}

/** The threshold is a multiple of the usual pause. An emitter that stops silences its namespace, which is one incident. */
export const sourceSilent: Rule<'source-silent'> = {
  id: 'source-silent',
  kind: 'drift',
  severity: 'medium',
  threshold: 3,
  survey: ({ now, jobs, recentRuns, settingOf }) =>
    jobs.flatMap((job) => {
      const rhythm = rhythmOf((recentRuns.get(job.id) ?? []).map((run) => run.firstSeen));
      if (!rhythm) return [];
      // The longest pause allows for weekends.
      const patience = Math.max(
        HOUR_MS,
        rhythm.longest * 1.5,
        rhythm.usual * settingOf(sourceSilent, job.activityId).threshold,
      );
      return now - Date.parse(job.lastSeen) > patience ? aboutJob(job) : [];
    }),
  incident: ({ job }) => `silent ${job?.namespace}`,
};
