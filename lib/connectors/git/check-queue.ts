import { putCommitChecks, selectCommitChecks } from '@/db/queries/commit-checks';
import type { Reader, Transaction } from '@/db/store';
import { groupBy, sortedSet } from '@/lib/base/collections';
import type { CheckedProvenance, CommitCheck, Examination } from '@/lib/lineage/commit-check';

/** Makes due the checks whose present outcome may have changed. */
export async function checkAgain(
  tx: Transaction,
  affected: (outcome: Examination | undefined) => boolean,
): Promise<void> {
  const checks = (await selectCommitChecks(tx)) as CommitCheck[];
  // A new time, so that a check that is under way does not pass for this one.
  await putCommitChecks(
    tx,
    checks
      .filter(({ outcomes }) => affected(outcomes.at(-1)))
      .map((check) => ({ ...check, attempts: 0, dueAt: Math.min(Date.now(), (check.dueAt ?? 0) + 1) })),
  );
}

/** How many reported commits stand at each verdict, and why repositories could not be asked. */
export async function checkSummary(
  db: Reader,
): Promise<{ counts: [CheckedProvenance['verdict'], number][]; causes: string[] }> {
  const checks = (await selectCommitChecks(db)) as CommitCheck[];
  const groups = groupBy(
    checks,
    ({ outcomes, unavailable }) => outcomes.at(-1)?.verdict ?? (unavailable ? ('unavailable' as const) : null),
  );
  return {
    counts: Array.from(groups, ([verdict, own]) => [verdict, new Set(own.map(({ commit }) => commit)).size]),
    causes: sortedSet(checks.flatMap(({ unavailable }) => unavailable ?? [])),
  };
}
