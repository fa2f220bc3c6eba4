import { z } from 'zod';
import type { Reader } from '@/db/store';
import { withRoleSources } from '@/lib/auth/company-accounts';
import { acceptanceSchema, acceptInvitation, inviteAgain, inviteUser } from '@/lib/auth/invitations';
import { createKey, keySchema, listKeys, newKeySchema, revokeKey } from '@/lib/auth/keys';
import { signOutEverywhere } from '@/lib/auth/sessions';
import { changeUser, listUsers, newUserSchema, userChangeSchema, userSchema } from '@/lib/auth/users';
import { required } from '@/lib/base/collections';
import { type Hiding, hidingSchema, withHidings } from '@/lib/lineage/visibility';
import { endpoint, listing } from './endpoint';

const permission = 'access:manage';
const hides = z.array(hidingSchema).describe('The namespaces that each pattern hides today');
const listedKey = keySchema.extend({ hides });
const listedUser = userSchema.extend({
  hides,
  rolesFromGroups: z.boolean().describe('The roles follow the provider’s groups at each sign-in'),
});
const invited = userSchema.extend({ link: z.string().describe('A path that works once, for seven days') });

async function described<Holder extends { hiddenNamespaces: string[] }>(
  db: Reader,
  holder: Holder,
): Promise<Holder & { hides: Hiding[] }> {
  return required((await withHidings(db, [holder]))[0], 'holder');
}

export const ACCESS = [
  listing('GET /keys', permission, 'API keys', {
    item: listedKey,
    all: async ({ store }) => withHidings(store, await listKeys(store)),
  }),
  endpoint('POST /keys', permission, 'Make a key. The secret is shown this once.', {
    body: newKeySchema,
    answer: listedKey.extend({ key: z.string() }),
    status: 201,
    handle: async ({ store, principal, body }) => described(store, await createKey(store, principal, body)),
  }),
  endpoint('DELETE /keys/{id}', permission, 'Revoke a key', {
    answer: keySchema,
    handle: ({ store, principal, id }) => revokeKey(store, principal, id),
  }),
  listing('GET /users', permission, 'People', {
    item: listedUser,
    all: async ({ store }) => withHidings(store, await withRoleSources(store, await listUsers(store))),
  }),
  endpoint('POST /users', 'access:invite', 'Invite a person. The DPO may invite owners.', {
    body: newUserSchema,
    answer: invited.extend({ hides }),
    status: 201,
    handle: async ({ store, principal, body }) => described(store, await inviteUser(store, principal, body)),
  }),
  endpoint('PATCH /users/{id}', permission, 'Rename, change roles, or disable', {
    body: userChangeSchema,
    answer: listedUser,
    handle: async ({ store, principal, id, body }) => {
      const [user] = await withRoleSources(store, [await changeUser(store, principal, id, body)]);
      return described(store, required(user, 'user'));
    },
  }),
  endpoint('POST /users/{id}/invitations', permission, 'A new link to set a password or connect a company account', {
    answer: invited,
    status: 201,
    handle: ({ store, principal, id }) => inviteAgain(store, principal, id),
  }),
  endpoint('DELETE /users/{id}/sessions', permission, 'Sign a person out everywhere', {
    answer: userSchema,
    handle: ({ store, principal, id }) => signOutEverywhere(store, principal, id),
  }),
  endpoint('POST /setup', 'public', 'Set a password with a one-time link’s token', {
    body: acceptanceSchema,
    answer: userSchema,
    handle: ({ store, body }) => acceptInvitation(store, body),
  }),
];
