import { asc, eq, isNull, lt } from 'drizzle-orm';
import { prepared } from '../prepared';
import { selector } from '../row-reader';
import { inserter, upserter } from '../row-writer';
import { apiKeys, attempts, invitations, users } from '../schema/auth';
import type { Reader, Transaction } from '../store';

export type UserRow = typeof users.$inferSelect;
export type ApiKeyRow = typeof apiKeys.$inferSelect;
export type InvitationRow = typeof invitations.$inferSelect;

const apiKeysBy = { id: selector(apiKeys, apiKeys.id), hash: selector(apiKeys, apiKeys.hash) };

export const putUsers = upserter(
  users,
  [users.id],
  [
    users.name,
    users.roles,
    users.passwordHash,
    users.provider,
    users.codeStep,

    users.disabled,
    users.expiresOn,
    users.hiddenNamespaces,
  ],
);
export const putApiKeys = upserter(apiKeys, [apiKeys.id], [apiKeys.revokedAt]);
export const insertInvitations = inserter(invitations);

export const putAttempts = upserter(attempts, [attempts.id], [attempts.failures, attempts.at]);
export const selectAttempts = selector(attempts, attempts.id);

export async function deleteAttempts(tx: Transaction, of: { id: string } | { before: number }): Promise<void> {
  await tx.orm.delete(attempts).where('id' in of ? eq(attempts.id, of.id) : lt(attempts.at, of.before));
}

export const selectUsers: (db: Reader) => Promise<UserRow[]> = prepared((orm) =>
  orm.select().from(users).orderBy(asc(users.name)),
);

export async function selectUser(db: Reader, by: 'id' | 'email', value: string): Promise<UserRow | undefined> {
  const [row] = await db.orm.select().from(users).where(eq(users[by], value));
  return row;
}

export function selectApiKeys(db: Reader): Promise<ApiKeyRow[]> {
  return db.orm.select().from(apiKeys).orderBy(asc(apiKeys.createdAt));
}

export async function selectApiKey(db: Reader, by: 'id' | 'hash', value: string): Promise<ApiKeyRow | undefined> {
  const [row] = await apiKeysBy[by](db, [value]);
  return row;
}

export async function selectInvitation(db: Reader, hash: string): Promise<InvitationRow | undefined> {
  const [row] = await db.orm.select().from(invitations).where(eq(invitations.hash, hash));
  return row;
}

export function selectInvitationsOf(db: Reader, userId: string): Promise<InvitationRow[]> {
  return db.orm.select().from(invitations).where(eq(invitations.userId, userId));
}

export async function deleteInvitations(tx: Transaction, userId: string | null): Promise<void> {
  await tx.orm.delete(invitations).where(userId === null ? isNull(invitations.userId) : eq(invitations.userId, userId));
}
