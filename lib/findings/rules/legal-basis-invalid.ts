import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const legalBasisInvalid: Rule<'legal-basis-invalid'> = {
  id: 'legal-basis-invalid',
  kind: 'gap',
  severity: 'high',
  survey: (scene) => withGaps(scene, 'legal-basis-invalid'),
};
