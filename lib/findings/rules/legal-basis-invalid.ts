import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const legalBasisInvalid: Rule<'legal-basis-invalid'> = {
  id: 'legal-basis-invalid',
  kind: 'gap',
  severity: 'high',
  onActivity: (context) => withGaps(context, 'legal-basis-invalid'),
};
