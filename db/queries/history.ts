import { and, asc, eq, gt, isNull, lte, or } from 'drizzle-orm';
import { among } from '../dialect';
import { inserter } from '../row-writer';
import { history } from '../schema/evidence';
import type { Reader, Transaction } from '../store';

export type HistoryRow = typeof history.$inferSelect;
export type HistoryKind = HistoryRow['kind'];

const insertHistory = inserter(history);
const isCurrent = (kind: HistoryKind, ids?: Iterable<string>) =>
  and(eq(history.kind, kind), isNull(history.validTo), ids && among(history.id, ids));

export function selectGists(
  db: Reader,
  kind: HistoryKind,
  ids?: Iterable<string>,
): Promise<{ id: string; gist: string }[]> {
  return db.orm.select({ id: history.id, gist: history.gist }).from(history).where(isCurrent(kind, ids));
}

/** Each row ends the one that it follows. */
export async function appendHistory(tx: Transaction, kind: HistoryKind, rows: HistoryRow[], at: number): Promise<void> {
  const ids = rows.map(({ id }) => id);
  await tx.orm.update(history).set({ validTo: at }).where(isCurrent(kind, ids));
  await insertHistory(tx, rows);
}

export function selectHistoryAt(
  db: Reader,
  kind: HistoryKind,
  at: number,
  ids?: Iterable<string>,
): Promise<{ id: string; body: string | null }[]> {
  return db.orm
    .select({ id: history.id, body: history.body })
    .from(history)
    .where(
      and(
        eq(history.kind, kind),
        lte(history.validFrom, at),
        or(isNull(history.validTo), gt(history.validTo, at)),
        ids && among(history.id, ids),
      ),
    );
}

export function selectHistoryAfter(db: Reader, after: number, limit: number): Promise<HistoryRow[]> {
  return db.orm.select().from(history).where(gt(history.position, after)).orderBy(asc(history.position)).limit(limit);
}

export function selectHistoryRows(db: Reader, positions: number[]): Promise<HistoryRow[]> {
  return db.orm.select().from(history).where(among(history.position, positions));
}
