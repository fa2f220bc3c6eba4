import { z } from 'zod';
import { selectUser, type UserRow } from '@/db/queries/auth';
import {
  deleteSessions,
  insertSessions,
  noteSessionUse,
  type SessionRow,
  selectSessions,
  selectSessionsOf,
} from '@/db/queries/sessions';
import type { Reader, Store, Transaction } from '@/db/store';
import { byId } from '@/lib/base/collections';
import { randomSecret, sha256 } from '@/lib/base/digest';
import { found } from '@/lib/base/http-error';
import { logFault } from '@/lib/base/log';
import { derivedKey } from '@/lib/base/secrets';
import { HOUR_MS, isoTime } from '@/lib/base/time';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { throttled } from './attempts';
import { passwordMatches } from './password';
import type { Principal, Role } from './permissions';
import type { Refusal, SignIn } from './refusal';
import { spendCode } from './second-factor';
import { describeUser, getUser, isActive, type User } from './users';

export const SESSION_MS: number = 12 * HOUR_MS;
const IDLE_MS = HOUR_MS;
/** Noting every use would make each page a write. */
const NOTED_EVERY_MS = 5 * 60_000;

export const sessionSchema = z.object({
  id: z.string(),
  browser: z.string().describe('Its User-Agent header'),
  startedAt: z.string(),
  usedAt: z.string(),
  current: z.boolean(),
});
export type Session = z.infer<typeof sessionSchema>;

export type SessionHolder = Pick<Principal, 'id' | 'sessionId'>;

const isLive = ({ createdAt, usedAt }: SessionRow): boolean =>
  Date.now() < Math.min(createdAt + SESSION_MS, usedAt + IDLE_MS);

export const needsSecondFactor = ({ provider, codeStep }: Pick<UserRow, 'provider' | 'codeStep'>): boolean =>
  process.env.NACHWEIS_REQUIRE_SECOND_FACTOR === 'true' && provider === null && codeStep === null;

export const sessionIdOf = (token: string): string => sha256(token);

/** Returns the session's token, which is all that the browser holds. Only its hash is stored. */
export async function startSession(tx: Transaction, userId: string, browser: string): Promise<string> {
  const token = randomSecret();
  const now = Date.now();
  await deleteSessions(tx, { before: now - SESSION_MS });
  await insertSessions(tx, [
    { id: sessionIdOf(token), userId, browser: browser.slice(0, 300), createdAt: now, usedAt: now },
  ]);
  return token;
}

function wrongPassword(user: UserRow | undefined): Refusal {
  if (!user) return { cause: 'wrong', detail: 'No account has this address.' };
  const without = user.provider ? 'The account signs in at the provider.' : 'The invitation has not been used.';
  return { cause: 'wrong', who: user.id, detail: user.passwordHash ? 'The password is wrong.' : without };
}

/** Only the log learns which part was wrong, or a stranger could find accounts and test passwords past a second factor. */
export function signInWithPassword(
  store: Store,
  address: string,
  password: string,
  code = '',
  browser = '',
): Promise<SignIn> {
  const email = address.trim().toLowerCase();
  const guess = async (): Promise<SignIn> => {
    const known = await selectUser(store, 'email', email);
    if (!(await passwordMatches(password, known?.passwordHash))) return wrongPassword(known);
    return store.transaction(async (tx): Promise<SignIn> => {
      const user = await selectUser(tx, 'email', email);
      if (!user || user.passwordHash !== known?.passwordHash) return wrongPassword(user);
      if (!(await spendCode(tx, user, code)))
        return { cause: 'wrong', who: user.id, detail: 'The code is missing, wrong or used.' };
      return isActive(user) ? { token: await startSession(tx, user.id, browser) } : { cause: 'disabled', who: user.id };
    });
  };
  return throttled(store, email, guess, (outcome) => 'token' in outcome);
}

/** Roles are read on every request, so that a change takes effect at once. */
export async function holderOf(store: Store, sessionId: string): Promise<Principal | null> {
  const [session] = await selectSessions(store, [sessionId]);
  const user = session && isLive(session) && (await selectUser(store, 'id', session.userId));
  if (!user || !isActive(user)) return null;
  if (session.usedAt < Date.now() - NOTED_EVERY_MS)
    await store
      .transaction((tx) => noteSessionUse(tx, session.id, Date.now()))
      .catch((error) => logFault('noting a session’s use', error));
  return {
    id: user.id,
    name: user.name,
    roles: user.roles as Role[],
    namespaces: null,
    hiddenNamespaces: user.hiddenNamespaces,
    sessionId: session.id,
    needsSecondFactor: needsSecondFactor(user),
  };
}

export async function listSessions(db: Reader, { id, sessionId }: SessionHolder): Promise<Session[]> {
  return (await selectSessionsOf(db, id)).filter(isLive).map((one) => ({
    id: one.id,
    browser: one.browser,
    startedAt: isoTime(one.createdAt),
    usedAt: isoTime(one.usedAt),
    current: one.id === sessionId,
  }));
}

/** Ends one of the person's own sessions, and with it any copy of its cookie. */
export function endSession(store: Store, person: Principal, id: string): Promise<Session> {
  return store.transaction(async (tx) => {
    const session = found(byId(await listSessions(tx, person)).get(id), 'notFound.session');
    await deleteSessions(tx, { id });
    return session;
  });
}

export function signOutEverywhere(store: Store, actor: Actor, userId: string): Promise<User> {
  return store.transaction(async (tx) => {
    const user = describeUser(await getUser(tx, userId));
    await deleteSessions(tx, { userId });
    await recordAct(tx, actor, { action: 'user.sign-out', detail: user });
    return user;
  });
}

export function sessionSecret(): string {
  return derivedKey('sessions').toString('base64');
}
