import { aboutJob } from '../conditions';
import type { Rule } from '../rule';

export const retiredStillRunning: Rule<'retired-still-running'> = {
  id: 'retired-still-running',
  kind: 'drift',
  severity: 'high',
  onExcludedJob: ({ job, outlived }) => (outlived ? [{ ...aboutJob(job), activity: outlived }] : []),
  incident: (_, { activity }) => `retired ${activity}`,
  texts: {
    name: ['Job of a retired activity', 'Job einer beendeten Tätigkeit'],
    headline: [
      '{job} was reported after its activity {activity} was retired',
      '{job} wurde gemeldet, nachdem seine Tätigkeit {activity} beendet war',
    ],
    why: [
      'The record says that this processing has ended, and the authority’s edition leaves it out.',
      'Laut Verzeichnis hat diese Verarbeitung geendet, und die Ausgabe für die Aufsichtsbehörde enthält sie nicht.',
    ],
    touches: ['Art. 30(1) and Art. 5(2)', 'Art. 30 Abs. 1 und Art. 5 Abs. 2'],
    closes: [
      'Assign the job to another activity, or start a new draft of this one. If the job has been stopped, retire that draft again.',
      'Den Job einer anderen Tätigkeit zuordnen oder einen neuen Entwurf dieser Tätigkeit beginnen. Ist der Job abgeschaltet, den Entwurf wieder beenden.',
    ],
  },
};
