import { selectCommitChecks } from '@/db/queries/commit-checks';
import { scheduleTasks } from '@/db/queries/tasks';
import type { Reader, Transaction } from '@/db/store';
import { groupBy, pluck, sortedSet } from '@/lib/base/collections';
import type { CheckedProvenance, Examination } from '@/lib/lineage/commit-check';

/** Makes due the checks whose present outcome may have changed. */
export async function checkAgain(
  tx: Transaction,
  affected: (outcome: Examination | undefined) => boolean,
): Promise<void> {
  const checks = await selectCommitChecks(tx);
  const due = checks.filter(({ outcomes }) => affected(outcomes.at(-1)));
  await scheduleTasks(tx, 'commit-check', due);
}

/** How many reported commits stand at each verdict, and why repositories could not be asked. */
export async function checkSummary(
  db: Reader,
): Promise<{ counts: [CheckedProvenance['verdict'], number][]; causes: string[] }> {
  const checks = await selectCommitChecks(db);
  const groups = groupBy(
    checks,
    ({ outcomes, unavailable }) => outcomes.at(-1)?.verdict ?? (unavailable ? ('unavailable' as const) : null),
  );
  return {
    counts: Array.from(groups, ([verdict, own]) => [verdict, new Set(pluck(own, 'commit')).size]),
    causes: sortedSet(pluck(checks, 'unavailable')),
  };
}
