import { among } from '../dialect';
import { upserter } from '../row-writer';
import { conditions } from '../schema/watch';
import type { Reader } from '../store';

export type ConditionRow = typeof conditions.$inferSelect;

export const putConditions = upserter(
  conditions,
  [conditions.id],
  [
    conditions.account,
    conditions.activityId,
    conditions.runKey,
    conditions.occurrences,
    conditions.lastSeen,
    conditions.closedAt,
  ],
);

export function selectConditions(db: Reader, ids?: Iterable<string>): Promise<ConditionRow[]> {
  return db.orm
    .select()
    .from(conditions)
    .where(ids && among(conditions.id, ids));
}
