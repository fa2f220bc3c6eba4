// What people change about their own local account. Each change asks for the password again.

import { z } from 'zod';
import { putUsers, type UserRow } from '@/db/queries/auth';
import { deleteSessions } from '@/db/queries/sessions';
import type { Store, Transaction } from '@/db/store';
import { HttpError } from '@/lib/base/http-error';
import { recordAct } from '@/lib/evidence/audit-events';
import { throttled } from './attempts';
import { hashPassword, passwordMatches, passwordSchema } from './password';
import { setSecondFactor, stepOfCode } from './second-factor';
import type { SessionHolder } from './sessions';
import { describeUser, getUser, type User } from './users';
import { refuseWeakPassword } from './weak-password';

export const confirmationSchema = z.strictObject({ password: z.string().max(256) });
export const newPasswordSchema = confirmationSchema.extend({ newPassword: passwordSchema });
export const secondFactorSchema = confirmationSchema.extend({
  secret: z.string().regex(/^[A-Z2-7]{32}$/),
  code: z.string(),
});

/** Whoever had the former password or factor is signed out. */
async function confirmed(
  store: Store,
  { id, sessionId }: SessionHolder,
  password: string,
  action: 'user.password' | 'user.second-factor',
  change: (tx: Transaction, user: UserRow) => Promise<UserRow>,
): Promise<User> {
  const { email, passwordHash } = await getUser(store, id);
  if (!(await throttled(store, email, () => passwordMatches(password, passwordHash), Boolean)))
    throw new HttpError(400, 'auth.wrongPassword');
  return store.transaction(async (tx) => {
    const row = await change(tx, await getUser(tx, id));
    await deleteSessions(tx, { userId: id, except: action === 'user.password' ? undefined : sessionId });
    await recordAct(tx, row, { action, detail: describeUser(row) });
    return describeUser(row);
  });
}

/** Ends all of the person's sessions. */
export async function changePassword(
  store: Store,
  actor: SessionHolder,
  input: z.infer<typeof newPasswordSchema>,
): Promise<User> {
  await refuseWeakPassword(input.newPassword, await getUser(store, actor.id));
  const passwordHash = await hashPassword(input.newPassword);
  return confirmed(store, actor, input.password, 'user.password', async (tx, user) => {
    const row = { ...user, passwordHash };
    await putUsers(tx, [row]);
    return row;
  });
}

export function addSecondFactor(
  store: Store,
  actor: SessionHolder,
  { password, secret, code }: z.infer<typeof secondFactorSchema>,
): Promise<User> {
  return confirmed(store, actor, password, 'user.second-factor', (tx, user) => {
    const step = stepOfCode(secret, code);
    if (step === null) throw new HttpError(400, 'auth.wrongCode');
    return setSecondFactor(tx, user, { secret, step });
  });
}

export function removeSecondFactor(store: Store, actor: SessionHolder, password: string): Promise<User> {
  return confirmed(store, actor, password, 'user.second-factor', (tx, user) => setSecondFactor(tx, user, null));
}
