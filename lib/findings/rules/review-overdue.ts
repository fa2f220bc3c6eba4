import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const reviewOverdue: Rule<'review-overdue'> = {
  id: 'review-overdue',
  kind: 'gap',
  severity: 'low',
  survey: (scene) => withGaps(scene, 'review-overdue'),
};
