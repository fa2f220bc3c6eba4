import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const reviewOverdue: Rule<'review-overdue'> = {
  id: 'review-overdue',
  kind: 'gap',
  severity: 'low',
  onActivity: (context) => withGaps(context, 'review-overdue'),
};
