import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const legalBasisConflict: Rule<'legal-basis-conflict'> = {
  id: 'legal-basis-conflict',
  kind: 'gap',
  severity: 'medium',
  onActivity: (context) => withGaps(context, 'legal-basis-conflict'),
};
