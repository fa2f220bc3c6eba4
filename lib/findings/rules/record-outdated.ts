import { outdatedIn } from '@/lib/register/activities/outdated';
import { changeInWords } from '@/lib/register/record/changes';
import { aboutActivity } from '../conditions';
import type { Rule } from '../rule';

/** One new address outdates every record, so they are one incident. */
export const recordOutdated: Rule<'record-outdated'> = {
  id: 'record-outdated',
  kind: 'drift',
  severity: 'medium',
  onActivity({ activityView, registerContext, inWords }) {
    const { approved, activity } = activityView;
    if (!approved || activity.outdated.length === 0) return [];
    const details = inWords(({ t }) =>
      outdatedIn(approved.body, registerContext, t).map((one) => changeInWords(one, t)),
    );
    return [aboutActivity(activityView, details)];
  },
  incident: () => 'outdated',
  texts: {
    name: ['Outdated record', 'Veralteter Eintrag'],
    headline: [
      'The approved record of {activity} states details that have changed',
      'Der freigegebene Eintrag zu {activity} nennt Angaben, die sich geändert haben',
    ],
    why: [
      'The controller’s details, the DPO or a catalogue entry changed after the approval. The authority would get the earlier ones.',
      'Die Angaben zum Verantwortlichen, zum Datenschutz oder ein Katalogeintrag haben sich nach der Freigabe geändert. Die Aufsichtsbehörde bekäme die früheren.',
    ],
    touches: ['Art. 30(1) and Art. 24(1)', 'Art. 30 Abs. 1 und Art. 24 Abs. 1'],
    closes: ['Start a new draft and approve it.', 'Einen neuen Entwurf beginnen und freigeben.'],
  },
};
