import { count, eq, inArray, isNotNull, type SQL } from 'drizzle-orm';
import type { SQLiteTable } from 'drizzle-orm/sqlite-core';
import { exports } from '../schema/operation';
import { commitChecks, deliveries } from '../schema/watch';
import type { Reader } from '../store';

export async function countWaiting(db: Reader): Promise<Record<'exports' | 'notices' | 'commits', number>> {
  const rows = async (table: SQLiteTable, filter: SQL): Promise<number> =>
    (await db.orm.select({ total: count() }).from(table).where(filter))[0]?.total ?? 0;
  return {
    exports: await rows(exports, inArray(exports.status, ['queued', 'rendering'])),
    notices: await rows(deliveries, eq(deliveries.status, 'queued')),
    commits: await rows(commitChecks, isNotNull(commitChecks.dueAt)),
  };
}
