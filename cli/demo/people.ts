import { randomBytes } from 'node:crypto';
import type { Store } from '@/db/store';
import { hashPassword } from '@/lib/auth/password';
import { PERSON_ROLES, type Principal } from '@/lib/auth/permissions';
import { addUser } from '@/lib/auth/users';
import { COMMAND_LINE } from '@/lib/evidence/audit-events';

export type People = Record<(typeof PERSON_ROLES)[number], Principal>;

export const emailOf = (role: string): string => `${role}@example.com`;

/** An account for each role. They share a password, since each hash takes a moment. */
export async function addPeople(
  store: Store,
  nameOf: (role: keyof People) => string,
): Promise<{ people: People; password: string }> {
  const password = randomBytes(9).toString('hex');
  const hash = await hashPassword(password);
  const people: Partial<People> = {};
  for (const role of PERSON_ROLES) {
    const account = { name: nameOf(role), email: emailOf(role), roles: [role] };
    people[role] = { ...(await store.transaction((tx) => addUser(tx, COMMAND_LINE, account, hash))), namespaces: null };
  }
  return { people: people as People, password };
}
