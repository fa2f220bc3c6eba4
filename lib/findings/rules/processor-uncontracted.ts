import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const processorUncontracted: Rule<'processor-uncontracted'> = {
  id: 'processor-uncontracted',
  kind: 'gap',
  severity: 'medium',
  onActivity: (context) => withGaps(context, 'processor-uncontracted'),
};
