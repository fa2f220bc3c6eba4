import { z } from 'zod';
import { acceptanceSchema, acceptInvitation, inviteAgain, inviteUser } from '@/lib/auth/invitations';
import { createKey, keySchema, listKeys, newKeySchema, revokeKey } from '@/lib/auth/keys';
import { signOutEverywhere } from '@/lib/auth/sessions';
import { changeUser, listUsers, newUserSchema, userChangeSchema, userSchema } from '@/lib/auth/users';
import { endpoint, listing } from './endpoint';

const permission = 'access:manage';
const invited = userSchema.extend({ link: z.string().describe('A path that works once, for seven days') });

export const ACCESS = [
  listing('GET /keys', permission, 'API keys', {
    item: keySchema,
    all: ({ store }) => listKeys(store),
  }),
  endpoint('POST /keys', permission, 'Make a key. The secret is shown this once.', {
    body: newKeySchema,
    answer: keySchema.extend({ key: z.string() }),
    status: 201,
    handle: ({ store, principal, body }) => createKey(store, principal, body),
  }),
  endpoint('DELETE /keys/{id}', permission, 'Revoke a key', {
    answer: keySchema,
    handle: ({ store, principal, id }) => revokeKey(store, principal, id),
  }),
  listing('GET /users', permission, 'People', {
    item: userSchema,
    all: ({ store }) => listUsers(store),
  }),
  endpoint('POST /users', permission, 'Invite a person', {
    body: newUserSchema,
    answer: invited,
    status: 201,
    handle: ({ store, principal, body }) => inviteUser(store, principal, body),
  }),
  endpoint('PATCH /users/{id}', permission, 'Rename, change roles, or disable', {
    body: userChangeSchema,
    answer: userSchema,
    handle: ({ store, principal, id, body }) => changeUser(store, principal, id, body),
  }),
  endpoint('POST /users/{id}/invitations', permission, 'A new link to set a password', {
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
