import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const transferUnprotected: Rule<'transfer-unprotected'> = {
  id: 'transfer-unprotected',
  kind: 'gap',
  severity: 'high',
  onActivity: (context) => withGaps(context, 'transfer-unprotected', 'transfer-inadequate', 'transfer-unlisted'),
};
