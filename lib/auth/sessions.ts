import type { UserRow } from '@/db/queries/auth';
import { putUsers, selectUser } from '@/db/queries/auth';
import type { Reader, Store } from '@/db/store';
import { derivedKey } from '@/lib/base/secrets';
import { throttled } from './attempts';
import { passwordMatches } from './password';
import type { Principal, Role } from './permissions';
import { spendCode } from './second-factor';
import { isActive } from './users';

/** A session holds only this ticket. Roles are read on every request, so that a change takes effect at once. */
export function ticketOf({ id, sessionEpoch }: UserRow): string {
  return `${id}:${sessionEpoch}`;
}

export function ticketFor(store: Store, address: string, password: string, code = ''): Promise<string | null> {
  const email = address.trim().toLowerCase();
  return throttled(store, email, async () => {
    const { passwordHash } = (await selectUser(store, 'email', email)) ?? {};
    if (!(await passwordMatches(password, passwordHash))) return null;
    return store.transaction(async (tx) => {
      const user = await selectUser(tx, 'email', email);
      const unchanged = user && user.passwordHash === passwordHash && isActive(user);
      return unchanged && (await spendCode(tx, user, code)) ? ticketOf(user) : null;
    });
  });
}

/** Signing out ends the person's sessions in every browser, and with them any copy of the cookie. */
export function endSessions(store: Store, ticket: string): Promise<void> {
  return store.transaction(async (tx) => {
    const user = await selectUser(tx, 'id', ticket.split(':')[0] ?? '');
    if (user && ticketOf(user) === ticket) await putUsers(tx, [{ ...user, sessionEpoch: user.sessionEpoch + 1 }]);
  });
}

export async function holderOf(db: Reader, ticket: string): Promise<Principal | null> {
  const [id = '', epoch] = ticket.split(':');
  const user = await selectUser(db, 'id', id);
  if (!user || !isActive(user) || String(user.sessionEpoch) !== epoch) return null;
  return {
    id: user.id,
    name: user.name,
    roles: user.roles as Role[],
    namespaces: null,
    hiddenNamespaces: user.hiddenNamespaces,
  };
}

export function sessionSecret(): string {
  return derivedKey('sessions').toString('base64');
}
