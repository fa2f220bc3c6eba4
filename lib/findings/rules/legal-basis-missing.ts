import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const legalBasisMissing: Rule<'legal-basis-missing'> = {
  id: 'legal-basis-missing',
  kind: 'gap',
  severity: 'high',
  onActivity: (context) => withGaps(context, 'legal-basis-missing'),
};
