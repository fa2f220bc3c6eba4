import { aboutActivity } from '../conditions';
import type { Rule } from '../rule';

export const recordIncomplete: Rule<'record-incomplete'> = {
  id: 'record-incomplete',
  kind: 'gap',
  severity: 'low',
  onActivity({ activityView, inWords }) {
    const { missing } = activityView.activity;
    const details = inWords(({ t }) => missing.map((item) => t(`item.${item}`)));
    return missing.length > 0 ? [aboutActivity(activityView, details)] : [];
  },
  texts: {
    name: ['Incomplete record', 'Unvollständiger Eintrag'],
    headline: ['The record of {activity} is incomplete', 'Der Eintrag zu {activity} ist unvollständig'],
    why: [
      'The authority can ask for the record at any time, and these items have no answer.',
      'Die Aufsichtsbehörde kann das Verzeichnis jederzeit anfordern, und diese Angaben fehlen.',
    ],
    touches: ['Art. 30(1), (2) and (4)', 'Art. 30 Abs. 1, 2 und 4'],
    closes: [
      'Answer each item. Where there is nothing to list, say “none”.',
      'Jede Angabe ergänzen. Wo es nichts gibt, „keine“ angeben.',
    ],
  },
};
