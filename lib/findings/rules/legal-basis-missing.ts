import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const legalBasisMissing: Rule<'legal-basis-missing'> = {
  id: 'legal-basis-missing',
  kind: 'gap',
  severity: 'high',
  onActivity: (context) => withGaps(context, 'legal-basis-missing'),
  texts: {
    name: ['No legal basis', 'Keine Rechtsgrundlage'],
    headline: ['A purpose of {activity} has no legal basis', 'Einem Zweck von {activity} fehlt die Rechtsgrundlage'],
    why: [
      'Processing is lawful only on one of six bases, and the controller has to be able to name it.',
      'Eine Verarbeitung ist nur auf einer von sechs Grundlagen rechtmäßig, und der Verantwortliche muss sie nennen können.',
    ],
    touches: ['Art. 6(1)', 'Art. 6 Abs. 1'],
    closes: ['Name the basis in the record.', 'Die Rechtsgrundlage im Eintrag angeben.'],
  },
};
