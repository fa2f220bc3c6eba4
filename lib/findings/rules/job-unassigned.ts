import { aboutJob, withExposure } from '../conditions';
import type { Rule } from '../rule';

/** Ranked by the data that the job touches and where it sends it. A grave one stands under its own name. */
export const jobUnassigned: Rule<'job-unassigned'> = {
  id: 'job-unassigned',
  kind: 'gap',
  severity: 'low',
  onJob({ job, exposure, inWords }) {
    if (!exposure) return [];
    if (exposure.rank === 0) return [aboutJob(job)];
    return [withExposure(job, exposure, inWords)];
  },
  incident: ({ job }, { severity = 'low' }) =>
    severity === 'low' || severity === 'medium' ? `unassigned ${severity} ${job?.namespace}` : undefined,
  texts: {
    name: ['Unassigned job', 'Nicht zugeordneter Job'],
    headline: [
      '{job} belongs to no activity{stake, select, sends { and {certainty, select, suggested {probably } other {}}sends personal data to {destination} ({data})} touches { and {certainty, select, suggested {probably } other {}}touches personal data ({data})} other {}}',
      '{job} gehört zu keiner Tätigkeit{stake, select, sends { und sendet {certainty, select, suggested {wahrscheinlich } other {}}personenbezogene Daten an {destination} ({data})} touches { und berührt {certainty, select, suggested {wahrscheinlich } other {}}personenbezogene Daten ({data})} other {}}',
    ],
    why: [
      'If it processes personal data, the record does not cover it.',
      'Verarbeitet er personenbezogene Daten, fehlt er im Verzeichnis.',
    ],
    touches: ['Art. 30(1)', 'Art. 30 Abs. 1'],
    closes: ['Assign it in the inbox, or rule it out of scope.', 'Im Eingang zuordnen oder ausnehmen.'],
  },
};
