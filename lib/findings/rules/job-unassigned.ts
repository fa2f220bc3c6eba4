import { exposedData } from '@/lib/register/assignment/exposure';
import { aboutJob } from '../conditions';
import type { Rule } from '../rule';
import { SEVERITIES } from '../severity';

/** Ranked by the data that the job touches and where it sends it. A grave one stands under its own name. */
export const jobUnassigned: Rule<'job-unassigned'> = {
  id: 'job-unassigned',
  kind: 'gap',
  severity: 'low',
  onJob({ job, exposure, inWords }) {
    if (!exposure) return [];
    if (exposure.rank === 0) return [aboutJob(job)];
    return [
      {
        ...aboutJob(job),
        severity: SEVERITIES[exposure.rank],
        data: inWords((wording) => exposedData(exposure, wording)),
        destination: exposure.destination ?? undefined,
        suggested: exposure.suggested,
        details: inWords((wording) => [
          wording.t('finding.touchesData', { data: exposedData(exposure, wording).join('; ') }),
          ...(exposure.suggested ? [wording.t('finding.partlySuggested')] : []),
        ]),
      },
    ];
  },
  incident: ({ job }, { severity = 'low' }) =>
    severity === 'low' || severity === 'medium' ? `unassigned ${severity} ${job?.namespace}` : undefined,
};
