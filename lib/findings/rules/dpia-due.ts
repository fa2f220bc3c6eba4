import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const dpiaDue: Rule<'dpia-due'> = {
  id: 'dpia-due',
  kind: 'gap',
  severity: 'medium',
  onActivity: (context) => withGaps(context, 'dpia-due'),
};
