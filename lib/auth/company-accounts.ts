// Which of the provider's people an account belongs to, and who decides its roles.

import { z } from 'zod';
import { selectUsers, type UserRow } from '@/db/queries/auth';
import type { Reader, Transaction } from '@/db/store';
import { byId } from '@/lib/base/collections';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { configuredProvider, groupsGiveRoles } from './single-sign-on';

const companyAccountSchema = z.object({ identity: z.string(), rolesFromGroups: z.boolean() });
export type CompanyAccount = z.infer<typeof companyAccountSchema>;

const documents = collection('company-account', companyAccountSchema);

/** An account that its groups made has no document until something changes: its id is the identity. */
const asMade = (id: string): CompanyAccount => ({ identity: id, rolesFromGroups: true });

/** Everybody who signs in at a provider. */
export async function companyAccounts(db: Reader): Promise<(CompanyAccount & { id: string; user: UserRow })[]> {
  const stated = byId(await documents.all(db));
  return (await selectUsers(db))
    .filter(({ provider }) => provider !== null)
    .map((user) => ({ id: user.id, user, ...(stated.get(user.id)?.body ?? asMade(user.id)) }));
}

export async function connectAccount(tx: Transaction, user: UserRow, account: CompanyAccount): Promise<void> {
  const { id, name } = user;
  await recordAct(tx, user, { action: 'user.connect', changes: [documents.change(id, account)], detail: { id, name } });
}

export async function setRoleSource(
  tx: Transaction,
  actor: Actor,
  { id, name }: UserRow,
  rolesFromGroups: boolean,
): Promise<void> {
  const account = (await documents.get(tx, id))?.body ?? asMade(id);
  if (account.rolesFromGroups === rolesFromGroups) return;
  await recordAct(tx, actor, {
    action: rolesFromGroups ? 'user.roles-from-groups' : 'user.roles-here',
    changes: [documents.change(id, { ...account, rolesFromGroups })],
    detail: { id, name },
  });
}

/** Says of each person whether their next sign-in sets their roles. */
export async function withRoleSources<Person extends { id: string }>(
  db: Reader,
  people: Person[],
): Promise<(Person & { rolesFromGroups: boolean })[]> {
  const accounts = byId(groupsGiveRoles(configuredProvider()) ? await companyAccounts(db) : []);
  return people.map((person) => ({ ...person, rolesFromGroups: accounts.get(person.id)?.rolesFromGroups ?? false }));
}
