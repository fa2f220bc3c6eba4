import { z } from 'zod';
import { putUsers, selectUser, selectUsers, type UserRow } from '@/db/queries/auth';
import { deleteSessions } from '@/db/queries/sessions';
import type { Reader, Store, Transaction } from '@/db/store';
import { randomId } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { isoDate } from '@/lib/base/time';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { setRoleSource } from './company-accounts';
import { hiddenNamespacesSchema, PERSON_ROLES } from './permissions';

export const newUserSchema = z.strictObject({
  name: z.string().trim().min(1).max(200),
  email: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.email({ pattern: z.regexes.unicodeEmail })),
  roles: z.array(z.enum(PERSON_ROLES)).min(1),
  expiresOn: z.iso.date().nullish().describe('The account’s last day'),
  hiddenNamespaces: hiddenNamespacesSchema,
});
export type NewUser = z.infer<typeof newUserSchema>;

export const userChangeSchema = newUserSchema
  .omit({ email: true })
  .extend({
    disabled: z.boolean(),
    rolesFromGroups: z.boolean().describe('For a company account. With false, its roles are kept in Nachweis.'),
  })
  .partial();

type UserChange = z.infer<typeof userChangeSchema>;

export const userSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  roles: z.array(z.enum(PERSON_ROLES)),
  disabled: z.boolean(),
  expiresOn: z.string().nullable(),
  hiddenNamespaces: z.array(z.string()),
  invited: z.boolean().describe('Has not set a password yet'),
  singleSignOn: z.boolean().describe('Signs in at the company’s provider'),
  secondFactor: z.boolean(),
});
export type User = z.infer<typeof userSchema>;

export function describeUser(row: UserRow): User {
  const { id, name, email, roles, disabled, expiresOn, hiddenNamespaces, passwordHash, provider, codeStep } = row;
  return {
    id,
    name,
    email,
    roles: roles as User['roles'],
    disabled,
    expiresOn,
    hiddenNamespaces,
    invited: passwordHash === null && provider === null,
    singleSignOn: provider !== null,
    secondFactor: codeStep !== null,
  };
}

export async function getUser(db: Reader, id: string): Promise<UserRow> {
  return found(await selectUser(db, 'id', id), 'notFound.user');
}

export function isActive({ disabled, expiresOn }: Pick<User, 'disabled' | 'expiresOn'>): boolean {
  return !disabled && (expiresOn === null || expiresOn >= isoDate(Date.now()));
}

export async function listUsers(db: Reader): Promise<User[]> {
  return (await selectUsers(db)).map(describeUser);
}

export async function userIdOf(db: Reader, address: string): Promise<string | undefined> {
  return (await selectUser(db, 'email', address.trim().toLowerCase()))?.id;
}

const isAdmin = (user: User): boolean => user.roles.includes('admin') && isActive(user) && !user.invited;

export async function hasAdmin(db: Reader): Promise<boolean> {
  return (await listUsers(db)).some(isAdmin);
}

const hasLastingAdmin = async (db: Reader): Promise<boolean> =>
  (await listUsers(db)).some((user) => isAdmin(user) && user.expiresOn === null);

export function newUserRow(input: NewUser, passwordHash: string | null): UserRow {
  return {
    ...input,
    id: `user-${randomId()}`,
    passwordHash,
    provider: null,
    codeStep: null,

    hiddenNamespaces: input.hiddenNamespaces ?? [],
    expiresOn: input.expiresOn ?? null,
    disabled: false,
    createdAt: Date.now(),
  };
}

/** With no `actor`, the new user is their own. */
export async function addUser(
  tx: Transaction,
  actor: Actor | null,
  input: NewUser,
  passwordHash: string | null,
): Promise<User> {
  if (await selectUser(tx, 'email', input.email))
    throw new HttpError(409, 'refusal.email-taken', { email: input.email });
  const row = newUserRow(input, passwordHash);
  await putUsers(tx, [row]);
  await recordAct(tx, actor ?? row, { action: 'user.create', detail: describeUser(row) });
  return describeUser(row);
}

export function changeUser(
  store: Store,
  actor: Actor,
  id: string,
  { rolesFromGroups, ...change }: UserChange,
): Promise<User> {
  return store.transaction(async (tx) => {
    const [hadAdmin, hadLastingAdmin] = [await hasAdmin(tx), await hasLastingAdmin(tx)];
    const row = { ...(await getUser(tx, id)), ...change };
    await putUsers(tx, [row]);
    if (rolesFromGroups && row.provider === null) throw new HttpError(409, 'refusal.local-account');
    if (rolesFromGroups !== undefined && row.provider !== null) await setRoleSource(tx, actor, row, rolesFromGroups);
    if (row.disabled) await deleteSessions(tx, { userId: id });
    if (hadAdmin && !(await hasAdmin(tx))) throw new HttpError(409, 'refusal.last-admin');
    if (hadLastingAdmin && !(await hasLastingAdmin(tx))) throw new HttpError(409, 'refusal.admin-expires');
    await recordAct(tx, actor, { action: 'user.change', detail: describeUser(row) });
    return describeUser(row);
  });
}
