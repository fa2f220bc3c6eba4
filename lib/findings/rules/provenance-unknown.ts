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
  texts: {
    name: ['Unknown provenance', 'Unbekannte Code-Herkunft'],
    headline: ['{job} does not say which commit it runs from', '{job} meldet nicht, von welchem Commit er läuft'],
    why: [
      'This activity requires that its code can be traced, and this job’s cannot.',
      'Diese Tätigkeit verlangt nachvollziehbaren Code. Bei diesem Job ist er es nicht.',
    ],
    touches: ['Accountability, Art. 5(2)', 'Rechenschaftspflicht, Art. 5 Abs. 2'],
    closes: [
      'Have the job report its commit, then resolve it.',
      'Den Job seinen Commit melden lassen und dann erledigen.',
    ],
  },
};
