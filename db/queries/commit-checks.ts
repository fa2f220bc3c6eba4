import { selector } from '../row-reader';
import { inserter, KEEP_EXISTING, upserter } from '../row-writer';
import { commitChecks } from '../schema/watch';
import type { Reader, Transaction } from '../store';
import { scheduleTasks } from './tasks';

export type CommitCheckRow = typeof commitChecks.$inferSelect;

const checksById = selector(commitChecks, commitChecks.id);

const addChecks = inserter(commitChecks, KEEP_EXISTING);
export const putCommitChecks = upserter(
  commitChecks,
  [commitChecks.id],
  [commitChecks.outcomes, commitChecks.unavailable],
);

export function selectCommitChecks(db: Reader, ids?: Iterable<string>): Promise<CommitCheckRow[]> {
  return ids ? checksById(db, ids) : db.orm.select().from(commitChecks);
}

export async function insertCommitChecks(tx: Transaction, checks: Iterable<CommitCheckRow>): Promise<void> {
  const rows = [...checks];
  await addChecks(tx, rows);
  await scheduleTasks(tx, 'commit-check', rows);
}
