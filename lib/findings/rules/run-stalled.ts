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
  texts: {
    name: ['Stalled run', 'Hängender Lauf'],
    headline: ['A run of {job} started and never ended', 'Ein Lauf von {job} hat begonnen und nie geendet'],
    why: [
      'It has been silent far longer than this job ever takes. Nobody knows what it did with the data.',
      'Er schweigt weit länger, als dieser Job je braucht. Niemand weiß, was er mit den Daten getan hat.',
    ],
    touches: ['Availability, Art. 32(1)(b)', 'Verfügbarkeit, Art. 32 Abs. 1 lit. b'],
    closes: ['Find out how the run ended, then resolve it.', 'Klären, wie der Lauf endete, und dann erledigen.'],
  },
};
