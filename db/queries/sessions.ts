import { and, desc, eq, lt, ne } from 'drizzle-orm';
import { selector } from '../row-reader';
import { inserter } from '../row-writer';
import { sessions } from '../schema/auth';
import type { Reader, Transaction } from '../store';

export type SessionRow = typeof sessions.$inferSelect;

export const insertSessions = inserter(sessions);
export const selectSessions = selector(sessions, sessions.id);

export function selectSessionsOf(db: Reader, userId: string): Promise<SessionRow[]> {
  return db.orm.select().from(sessions).where(eq(sessions.userId, userId)).orderBy(desc(sessions.createdAt));
}

export async function noteSessionUse(tx: Transaction, id: string, usedAt: number): Promise<void> {
  await tx.orm.update(sessions).set({ usedAt }).where(eq(sessions.id, id));
}

export async function deleteSessions(
  tx: Transaction,
  of: { id: string } | { before: number } | { userId: string; except?: string },
): Promise<void> {
  const filter =
    'id' in of
      ? eq(sessions.id, of.id)
      : 'before' in of
        ? lt(sessions.createdAt, of.before)
        : and(eq(sessions.userId, of.userId), of.except ? ne(sessions.id, of.except) : undefined);
  await tx.orm.delete(sessions).where(filter);
}
