import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const legalBasisConflict: Rule<'legal-basis-conflict'> = {
  id: 'legal-basis-conflict',
  kind: 'gap',
  severity: 'medium',
  onActivity: (context) => withGaps(context, 'legal-basis-conflict'),
  texts: {
    name: ['Conflicting legal bases', 'Widersprüchliche Rechtsgrundlagen'],
    headline: [
      '{activity} has two legal bases for one purpose',
      '{activity} hat zwei Rechtsgrundlagen für einen Zweck',
    ],
    why: [
      'People’s rights differ by basis, and they must be told which applies.',
      'Die Rechte der Betroffenen hängen von der Grundlage ab, und sie müssen erfahren, welche gilt.',
    ],
    touches: ['Art. 6(1) and Art. 13(1)(c)', 'Art. 6 Abs. 1 und Art. 13 Abs. 1 lit. c'],
    closes: ['Settle on one basis, or split the purpose.', 'Eine Grundlage festlegen oder den Zweck aufteilen.'],
  },
};
