import { selectUser } from '@/db/queries/auth';
import { readValue, writeValue } from '@/db/queries/installation';
import type { Reader, Store } from '@/db/store';
import { randomSecret } from '@/lib/base/digest';
import { passwordMatches } from './password';
import type { Principal, Role } from './permissions';

/** A session holds only this ticket. Roles are read on every request, so that a change takes effect at once. */
export async function ticketFor(db: Reader, email: string, password: string): Promise<string | null> {
  const user = await selectUser(db, 'email', email.trim().toLowerCase());
  const matches = await passwordMatches(password, user?.passwordHash);
  return user && matches && !user.disabled ? `${user.id}:${user.sessionEpoch}` : null;
}

export async function holderOf(db: Reader, ticket: string): Promise<Principal | null> {
  const [id = '', epoch] = ticket.split(':');
  const user = await selectUser(db, 'id', id);
  if (!user || user.disabled || String(user.sessionEpoch) !== epoch) return null;
  return { id: user.id, name: user.name, roles: user.roles as Role[], namespaces: null };
}

export async function sessionSecret(store: Store): Promise<string> {
  return (
    (await readValue(store, 'session-secret')) ??
    store.transaction(async (tx) => {
      const secret = (await readValue(tx, 'session-secret')) ?? randomSecret();
      await writeValue(tx, 'session-secret', secret);
      return secret;
    })
  );
}
