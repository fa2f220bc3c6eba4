import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const legalBasisConflict: Rule<'legal-basis-conflict'> = {
  id: 'legal-basis-conflict',
  kind: 'gap',
  severity: 'medium',
  survey: (scene) => withGaps(scene, 'legal-basis-conflict'),
};
