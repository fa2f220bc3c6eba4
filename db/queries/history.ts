import { and, asc, eq, gt, isNull, lte, or, sql } from 'drizzle-orm';
import { among } from '../dialect';
import { prepared } from '../prepared';
import { inserter } from '../row-writer';
import { history } from '../schema/evidence';
import type { Reader, Transaction } from '../store';

export type HistoryRow = typeof history.$inferSelect;
export type HistoryKind = HistoryRow['kind'];

const insertHistory = inserter(history);
const isCurrent = and(eq(history.kind, sql.placeholder('kind')), isNull(history.validTo));
const isCurrentAmong = and(isCurrent, among(history.id, sql.placeholder('ids')));
const gist = { id: history.id, gist: history.gist };
const allGists = prepared((orm) => orm.select(gist).from(history).where(isCurrent));
const gistsAmong = prepared((orm) => orm.select(gist).from(history).where(isCurrentAmong));
const endCurrent = prepared((orm) =>
  orm
    .update(history)
    .set({ validTo: sql`${sql.placeholder('at')}` })
    .where(isCurrentAmong),
);

export function selectGists(
  db: Reader,
  kind: HistoryKind,
  ids?: Iterable<string>,
): Promise<{ id: string; gist: string }[]> {
  return ids ? gistsAmong(db, { kind, ids: [...ids] }) : allGists(db, { kind });
}

/** Each row ends the one that it follows. */
export async function appendHistory(tx: Transaction, kind: HistoryKind, rows: HistoryRow[], at: number): Promise<void> {
  const ids = rows.map(({ id }) => id);
  await endCurrent(tx, { kind, ids, at });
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
