import { and, asc, eq, gt, lte, max } from 'drizzle-orm';
import { inserter } from '../row-writer';
import { log } from '../schema/evidence';
import type { Reader } from '../store';

export type LogRow = typeof log.$inferSelect;

export const insertLogRows = inserter(log);

export async function logSize(db: Reader): Promise<number> {
  const [row] = await db.orm.select({ last: max(log.position) }).from(log);
  return (row?.last ?? -1) + 1;
}

/** The events among the positions after `after`, up to and including `through`. */
export function selectEventEntries(
  db: Reader,
  after: number,
  through: number,
): Promise<Pick<LogRow, 'position' | 'bytes'>[]> {
  return db.orm
    .select({ position: log.position, bytes: log.bytes })
    .from(log)
    .where(and(gt(log.position, after), lte(log.position, through), eq(log.kind, 'event')))
    .orderBy(asc(log.position));
}
