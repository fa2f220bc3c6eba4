import { selectUser } from '@/db/queries/auth';
import type { Reader } from '@/db/store';
import { derivedKey } from '@/lib/base/secrets';
import { passwordMatches } from './password';
import type { Principal, Role } from './permissions';
import { isActive } from './users';

/** A session holds only this ticket. Roles are read on every request, so that a change takes effect at once. */
export async function ticketFor(db: Reader, email: string, password: string): Promise<string | null> {
  const user = await selectUser(db, 'email', email.trim().toLowerCase());
  const matches = await passwordMatches(password, user?.passwordHash);
  return user && matches && isActive(user) ? `${user.id}:${user.sessionEpoch}` : null;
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
