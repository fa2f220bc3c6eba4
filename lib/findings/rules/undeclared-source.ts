import { fullName } from '@/lib/openlineage/naming';
import type { Rule } from '../rule';

export const undeclaredSource: Rule<'undeclared-source'> = {
  id: 'undeclared-source',
  kind: 'drift',
  severity: 'high',
  onDataset({ dataset, activityId, undeclared, inWords }) {
    const details = inWords(() => undeclared.slice(0, 100).map((path) => path.map(fullName).join(' → ')));
    return undeclared.length > 0 ? [{ subject: { dataset }, activityId, details }] : [];
  },
};
