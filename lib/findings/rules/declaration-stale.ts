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
  texts: {
    name: ['Old declaration', 'Alte Angabe'],
    headline: [
      'The declared flow {job} has not been confirmed for a long time',
      'Der angegebene Fluss {job} wurde lange nicht bestätigt',
    ],
    why: [
      'No system reports this flow, so nothing else would show that it has changed.',
      'Kein System meldet diesen Fluss. Eine Änderung fiele sonst nicht auf.',
    ],
    touches: ['Art. 24(1)', 'Art. 24 Abs. 1'],
    closes: ['Confirm, correct or remove it under Sources.', 'Unter „Quellen“ bestätigen, berichtigen oder entfernen.'],
  },
};
