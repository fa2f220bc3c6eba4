import { withExposure } from '../conditions';
import type { Rule } from '../rule';

/** Ranked as an unassigned job is: ruling a job out must not make its data weigh less. */
export const exclusionContradicted: Rule<'exclusion-contradicted'> = {
  id: 'exclusion-contradicted',
  kind: 'gap',
  severity: 'medium',
  onExcludedJob: ({ job, exposure, inWords }) => (exposure?.rank ? [withExposure(job, exposure, inWords)] : []),
  incident: ({ job }, { severity }) => (severity === 'medium' ? `excluded ${job?.namespace}` : undefined),
  texts: {
    name: ['Personal data out of scope', 'Personenbezogene Daten in ausgenommenem Job'],
    headline: [
      '{job} is ruled out of scope, but {certainty, select, suggested {probably } other {}}{stake, select, sends {sends personal data to {destination}} other {touches personal data}} ({data})',
      '{job} ist ausgenommen, {stake, select, sends {sendet} other {berührt}} aber {certainty, select, suggested {wahrscheinlich } other {}}personenbezogene Daten{stake, select, sends { an {destination}} other {}} ({data})',
    ],
    why: [
      'The record has to cover all processing of personal data, and it leaves this job out.',
      'Das Verzeichnis muss jede Verarbeitung personenbezogener Daten erfassen, und dieser Job fehlt darin.',
    ],
    touches: ['Art. 30(1)', 'Art. 30 Abs. 1'],
    closes: [
      'Assign the job to an activity. If the data is only suggested and not personal, dismiss the suggestion.',
      'Den Job einer Tätigkeit zuordnen. Sind die Daten nur vermutet und nicht personenbezogen, den Vorschlag verwerfen.',
    ],
  },
};
