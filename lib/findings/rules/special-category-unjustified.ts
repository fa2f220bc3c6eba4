import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const specialCategoryUnjustified: Rule<'special-category-unjustified'> = {
  id: 'special-category-unjustified',
  kind: 'gap',
  severity: 'high',
  onActivity: (context) => withGaps(context, 'special-category-unjustified', 'criminal-data-unjustified'),
};
