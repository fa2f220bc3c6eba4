import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const legalBasisInvalid: Rule<'legal-basis-invalid'> = {
  id: 'legal-basis-invalid',
  kind: 'gap',
  severity: 'high',
  onActivity: (context) => withGaps(context, 'legal-basis-invalid'),
  texts: {
    name: ['Invalid legal basis', 'Ungültige Rechtsgrundlage'],
    headline: [
      '{activity} names a legal basis that the law does not know',
      '{activity} nennt eine Rechtsgrundlage, die das Gesetz nicht kennt',
    ],
    why: [
      'The value is kept as it was sent. It is none of the six bases, so it justifies nothing.',
      'Der Wert bleibt erhalten, wie er gemeldet wurde. Er ist keine der sechs Grundlagen und rechtfertigt daher nichts.',
    ],
    touches: ['Art. 6(1)', 'Art. 6 Abs. 1'],
    closes: [
      'Correct the job that reports it, or choose the basis in the record.',
      'Den meldenden Job korrigieren oder die Grundlage im Eintrag wählen.',
    ],
  },
};
