import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const dpiaDue: Rule<'dpia-due'> = {
  id: 'dpia-due',
  kind: 'gap',
  severity: 'medium',
  survey: (scene) => withGaps(scene, 'dpia-due'),
};
