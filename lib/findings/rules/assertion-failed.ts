import { groupBy } from '@/lib/base/collections';
import { hasFailed } from '@/lib/lineage/run-facts';
import type { Rule } from '../rule';

/** One finding per job and dataset: five checks that fail together are one thing to look into. */
export const assertionFailed: Rule<'assertion-failed'> = {
  id: 'assertion-failed',
  kind: 'control',
  severity: 'medium',
  threshold: 1,
  onRun: ({ job, facts }) =>
    Array.from(groupBy(facts.failedChecks ?? [], (check) => JSON.stringify(check.dataset)).values(), (checks) => ({
      subject: { job, dataset: checks[0]?.dataset ?? undefined },
      at: Math.min(...checks.map((check) => check.at)),
      warning: checks.every((check) => check.warns),
    })),
  // Validators often send one OTHER event and no end.
  recoveredBy: ({ state, facts }) => !hasFailed(state) && !facts.failedChecks,
};
