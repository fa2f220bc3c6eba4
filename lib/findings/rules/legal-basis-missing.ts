import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const legalBasisMissing: Rule<'legal-basis-missing'> = {
  id: 'legal-basis-missing',
  kind: 'gap',
  severity: 'high',
  survey: (scene) => withGaps(scene, 'legal-basis-missing'),
};
