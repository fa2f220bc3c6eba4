import { asc, lte } from 'drizzle-orm';
import { selector } from '../row-reader';
import { inserter, KEEP_EXISTING, upserter } from '../row-writer';
import { commitChecks } from '../schema/watch';
import type { Reader } from '../store';

export type CommitCheckRow = typeof commitChecks.$inferSelect;

const checksById = selector(commitChecks, commitChecks.id);

export const insertCommitChecks = inserter(commitChecks, KEEP_EXISTING);
export const putCommitChecks = upserter(
  commitChecks,
  [commitChecks.id],
  [commitChecks.outcomes, commitChecks.unavailable, commitChecks.attempts, commitChecks.dueAt],
);

export function selectCommitChecks(db: Reader, ids?: Iterable<string>): Promise<CommitCheckRow[]> {
  return ids ? checksById(db, ids) : db.orm.select().from(commitChecks);
}

export function selectDueCommitChecks(db: Reader, now: number, limit: number): Promise<CommitCheckRow[]> {
  return db.orm
    .select()
    .from(commitChecks)
    .where(lte(commitChecks.dueAt, now))
    .orderBy(asc(commitChecks.dueAt))
    .limit(limit);
}
