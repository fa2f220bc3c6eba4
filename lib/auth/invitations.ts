import { z } from 'zod';
import {
  deleteInvitations,
  insertInvitations,
  selectInvitation,
  selectInvitationsOf,
  selectUser,
  type UserRow,
} from '@/db/queries/auth';
import { deleteSessions } from '@/db/queries/sessions';
import type { Reader, Store, Transaction } from '@/db/store';
import { randomSecret, sha256 } from '@/lib/base/digest';
import { HttpError, parseInput } from '@/lib/base/http-error';
import { DAY_MS } from '@/lib/base/time';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { hashPassword, passwordSchema } from './password';
import { authorize, may, type Principal } from './permissions';
import { setSecondFactor } from './second-factor';
import { configuredProvider } from './single-sign-on';
import { addUser, describeUser, getUser, hasAdmin, isActive, type NewUser, newUserSchema, type User } from './users';
import { refuseWeakPassword } from './weak-password';

const VALID_MS = 7 * DAY_MS;

export const acceptanceSchema = z.strictObject({
  token: z.string(),
  password: passwordSchema,
  name: z.string().optional().describe('For the first admin'),
  email: z.string().optional().describe('For the first admin'),
});

/** Returns the link's path. It replaces any earlier link for the same person. */
async function issue(tx: Transaction, userId: string | null): Promise<string> {
  const token = randomSecret();
  await deleteInvitations(tx, userId);
  await insertInvitations(tx, [{ hash: sha256(token), userId, expiresAt: Date.now() + VALID_MS }]);
  return `/setup?token=${token}`;
}

/** The link that makes the first admin, or null once there is one. */
export function inviteFirstAdmin(store: Store): Promise<string | null> {
  return store.transaction(async (tx) => ((await hasAdmin(tx)) ? null : issue(tx, null)));
}

export function inviteUser(store: Store, actor: Principal, asked: NewUser): Promise<User & { link: string }> {
  if (asked.roles.some((role) => role !== 'owner')) authorize(actor, 'access:manage');
  // Whoever invites gets the link, and must not see more through it.
  const inherited = may(actor, 'access:manage') ? [] : (actor.hiddenNamespaces ?? []);
  const input = { ...asked, hiddenNamespaces: [...new Set([...(asked.hiddenNamespaces ?? []), ...inherited])] };
  return store.transaction(async (tx) => {
    const user = await addUser(tx, actor, input, null);
    return { ...user, link: await issue(tx, user.id) };
  });
}

/**
 * A link to set a new password or connect a company account. Using it also removes the second factor, which may be what
 * was lost. Whoever signs in at the provider can only connect again, as they must when it knows them by a new subject.
 */
export function inviteAgain(store: Store, actor: Actor, id: string): Promise<User & { link: string }> {
  return store.transaction(async (tx) => {
    const user = describeUser(await getUser(tx, id));
    if (user.singleSignOn && !configuredProvider()) throw new HttpError(409, 'account.atProvider');
    await recordAct(tx, actor, { action: 'user.invite', detail: user });
    return { ...user, link: await issue(tx, id) };
  });
}

/** Whom a link is for, or null if it no longer works. */
export async function invitee(db: Reader, token: string): Promise<UserRow | 'first-admin' | null> {
  const invitation = await selectInvitation(db, sha256(token));
  if (!invitation || invitation.expiresAt < Date.now()) return null;
  if (invitation.userId === null) return (await hasAdmin(db)) ? null : 'first-admin';
  const user = await selectUser(db, 'id', invitation.userId);
  return user && isActive(user) ? user : null;
}

/** Whether nobody has used the account yet, and its invitation still holds. */
export async function awaitsFirstSignIn(db: Reader, user: UserRow): Promise<boolean> {
  if (!describeUser(user).invited || !isActive(user)) return false;
  return (await selectInvitationsOf(db, user.id)).some(({ expiresAt }) => expiresAt >= Date.now());
}

export async function acceptInvitation(
  store: Store,
  { token, password, name, email }: z.infer<typeof acceptanceSchema>,
): Promise<User> {
  const spent = new HttpError(403, 'refusal.link-spent');
  // Hashing is slow: never for a stranger, and never under the write lock.
  const invited = await invitee(store, token);
  if (!invited) throw spent;
  if (invited !== 'first-admin' && invited.provider !== null) throw new HttpError(409, 'account.atProvider');
  await refuseWeakPassword(password, invited === 'first-admin' ? { name, email } : invited);
  const passwordHash = await hashPassword(password);
  return store.transaction(async (tx) => {
    const user = await invitee(tx, token);
    if (!user) throw spent;
    await deleteInvitations(tx, user === 'first-admin' ? null : user.id);
    if (user === 'first-admin')
      return addUser(tx, null, parseInput(newUserSchema, { name, email, roles: ['admin'] }), passwordHash);
    const row = await setSecondFactor(tx, { ...user, passwordHash }, null);
    await deleteSessions(tx, { userId: user.id });
    await recordAct(tx, row, { action: 'user.password', detail: describeUser(row) });
    return describeUser(row);
  });
}
