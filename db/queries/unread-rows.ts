import { and, asc, count, desc, eq, isNotNull, lt } from 'drizzle-orm';
import { among } from '../dialect';
import type { Rows, Slice } from '../paging';
import { upserter } from '../row-writer';
import { unreadRows } from '../schema/connectors';
import type { Reader, Transaction } from '../store';

export type UnreadRow = typeof unreadRows.$inferSelect;
export type ListedUnreadRow = Pick<UnreadRow, 'id' | 'sourceId' | 'place' | 'cause' | 'again' | 'at'>;

const { id, sourceId, place, cause, stretchFrom, stretchTo, content, again, at } = unreadRows;

export const putUnreadRows = upserter(unreadRows, [id], [cause, stretchFrom, stretchTo, again]);

export async function deleteUnreadRows(tx: Transaction, ids: string[]): Promise<void> {
  await tx.orm.delete(unreadRows).where(among(id, ids));
}

export async function deleteUnreadRowsOf(tx: Transaction, source: string): Promise<void> {
  await tx.orm.delete(unreadRows).where(eq(sourceId, source));
}

export async function pageOfUnreadRows(
  db: Reader,
  source: string | undefined,
  { limit, offset }: Slice,
): Promise<Rows<ListedUnreadRow>> {
  const where = source ? eq(sourceId, source) : undefined;
  const fitting = db.orm.select({ id, sourceId, place, cause, again, at }).from(unreadRows).where(where);
  return {
    rows: await fitting.orderBy(desc(at), asc(place)).limit(limit).offset(offset),
    total: await db.orm.$count(unreadRows, where),
  };
}

export function countUnreadRows(db: Reader): Promise<{ id: string; unread: number }[]> {
  return db.orm.select({ id: sourceId, unread: count() }).from(unreadRows).groupBy(sourceId);
}

export async function askAgain(tx: Transaction, source: string): Promise<void> {
  await tx.orm.update(unreadRows).set({ again: true }).where(eq(sourceId, source));
}

export function selectAskedAgain(db: Reader, source: string, limit: number): Promise<UnreadRow[]> {
  return db.orm
    .select()
    .from(unreadRows)
    .where(and(eq(sourceId, source), eq(again, true)))
    .orderBy(asc(stretchFrom), asc(at))
    .limit(limit);
}

export async function settleAsked(tx: Transaction, ids: string[]): Promise<void> {
  await tx.orm.update(unreadRows).set({ again: false }).where(among(id, ids));
}

export async function forgetContentsBefore(tx: Transaction, before: number): Promise<void> {
  await tx.orm
    .update(unreadRows)
    .set({ content: null })
    .where(and(lt(at, before), isNotNull(content)));
}

/** Such a row stays counted, without what it quoted. */
export async function forgetUnreadTexts(tx: Transaction, holds: (text: string) => boolean): Promise<void> {
  for (const { id: one } of await tx.orm.select({ id }).from(unreadRows)) {
    const [row] = await tx.orm.select({ place, cause, content }).from(unreadRows).where(eq(id, one));
    if (!row || !holds([row.place, JSON.stringify(row.cause.values), row.content].join('\n'))) continue;
    await tx.orm
      .update(unreadRows)
      .set({ place: holds(row.place) ? '' : row.place, cause: { key: 'unread.erased' }, content: null })
      .where(eq(id, one));
  }
}
