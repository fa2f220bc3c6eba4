import { aboutActivity } from '../conditions';
import type { Rule } from '../rule';

export const screeningDue: Rule<'screening-due'> = {
  id: 'screening-due',
  kind: 'gap',
  severity: 'low',
  onActivity({ activityView, inWords }) {
    const { hints, screeningDue } = activityView.activity.impact;
    return screeningDue
      ? [
          aboutActivity(
            activityView,
            inWords(({ t }) => hints.map((hint) => t(`screeningHint.${hint}`))),
          ),
        ]
      : [];
  },
  texts: {
    name: ['Screening due', 'Schwellwertanalyse offen'],
    headline: ['{activity} may need an impact assessment', '{activity} braucht womöglich eine Folgenabschätzung'],
    why: [
      'The record or the evidence points to a high risk, and one criterion can suffice.',
      'Verzeichnis oder Belege deuten auf ein hohes Risiko, und schon ein Kriterium kann genügen.',
    ],
    touches: ['Art. 35(1), (3) and (4)', 'Art. 35 Abs. 1, 3 und 4'],
    closes: [
      'Screen the activity, and give the reason if no assessment is needed.',
      'Die Schwellwertanalyse durchführen und begründen, falls keine Folgenabschätzung nötig ist.',
    ],
  },
};
