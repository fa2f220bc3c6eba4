import { selector, wholeTable } from '../row-reader';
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

const [conditionsById, allConditions] = [selector(conditions, conditions.id), wholeTable(conditions)];

export function selectConditions(db: Reader, ids?: Iterable<string>): Promise<ConditionRow[]> {
  return ids ? conditionsById(db, ids) : allConditions(db);
}
