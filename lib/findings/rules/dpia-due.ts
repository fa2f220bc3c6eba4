import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const dpiaDue: Rule<'dpia-due'> = {
  id: 'dpia-due',
  kind: 'gap',
  severity: 'medium',
  onActivity: (context) => withGaps(context, 'dpia-due'),
  texts: {
    name: ['Impact assessment due', 'Folgenabschätzung fällig'],
    headline: ['{activity} needs an impact assessment', '{activity} braucht eine Datenschutz-Folgenabschätzung'],
    why: [
      'The screening points to a high risk, which has to be assessed before the processing begins.',
      'Die Schwellwertanalyse deutet auf ein hohes Risiko, das vor Beginn der Verarbeitung abzuschätzen ist.',
    ],
    touches: ['Art. 35(1) and (3)', 'Art. 35 Abs. 1 und 3'],
    closes: [
      'Carry it out, and name it in the activity’s details.',
      'Die Folgenabschätzung durchführen und in den Angaben zur Tätigkeit nennen.',
    ],
  },
};
