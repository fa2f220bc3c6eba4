import { uncoveredInWords } from '@/lib/register/assessments/impact';
import { aboutActivity } from '../conditions';
import type { Rule } from '../rule';

export const dpiaDue: Rule<'dpia-due'> = {
  id: 'dpia-due',
  kind: 'gap',
  severity: 'medium',
  onActivity({ activityView, inWords }) {
    const { gaps, impact } = activityView.activity;
    const own = gaps.filter(({ code }) => code.startsWith('dpia-'));
    const details = inWords((wording) => [...own.map(wording.gap), ...uncoveredInWords(impact, wording)]);
    return own.length > 0 ? [aboutActivity(activityView, details)] : [];
  },
  texts: {
    name: ['Impact assessment due', 'Folgenabschätzung fällig'],
    headline: [
      'No impact assessment allows {activity} as it stands',
      'Keine Datenschutz-Folgenabschätzung trägt {activity} in der jetzigen Form',
    ],
    why: [
      'The screening points to a high risk, which has to be assessed before the processing begins.',
      'Die Schwellwertanalyse deutet auf ein hohes Risiko, das vor Beginn der Verarbeitung abzuschätzen ist.',
    ],
    touches: ['Art. 35(1) and (3)', 'Art. 35 Abs. 1 und 3'],
    closes: [
      'Conclude the assessment on the activity’s page, or attach a concluded one with its date.',
      'Die Folgenabschätzung bei der Tätigkeit abschließen oder eine abgeschlossene mit ihrem Datum anhängen.',
    ],
  },
};
