import { nameKey } from '@/lib/lineage/identity';
import { fullName } from '@/lib/openlineage/naming';
import type { Rule } from '../rule';

export const undeclaredSource: Rule<'undeclared-source'> = {
  id: 'undeclared-source',
  kind: 'drift',
  severity: 'high',
  survey: ({ published, dossiers, inWords }) =>
    published
      .filter(({ undeclared }) => undeclared.length > 0)
      .map(({ dataset, undeclared }) => {
        const writer = dossiers.find(({ evidence }) =>
          evidence.uses.some(
            (use) => use.side === 'output' && use.dataset.names.some((name) => nameKey(name) === nameKey(dataset)),
          ),
        );
        return {
          subject: { dataset },
          activityId: writer?.activity.id ?? null,
          details: inWords(() => undeclared.slice(0, 100).map((path) => path.map(fullName).join(' → '))),
        };
      }),
};
