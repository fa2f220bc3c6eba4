import { z } from 'zod';
import { acceptanceSchema, acceptInvitation, inviteAgain, inviteUser } from '@/lib/auth/invitations';
import { createKey, keySchema, listKeys, newKeySchema, revokeKey } from '@/lib/auth/keys';
import { signOutEverywhere } from '@/lib/auth/sessions';
import { changeUser, listUsers, newUserSchema, userChangeSchema, userSchema } from '@/lib/auth/users';
import { endpoint, listing } from './endpoint';

const permission = 'access:manage';
const invited = userSchema.extend({ link: z.string().describe('A path that works once, for seven days') });

export const ACCESS = [
  listing({
    route: 'GET /keys',
    summary: 'API keys',
    permission,
    item: keySchema,
    all: ({ store }) => listKeys(store),
  }),
  endpoint({
    route: 'POST /keys',
    summary: 'Make a key. The secret is shown this once.',
    permission,
    body: newKeySchema,
    answer: keySchema.extend({ key: z.string() }),
    status: 201,
    handle: ({ store, principal, body }) => createKey(store, principal, body),
  }),
  endpoint({
    route: 'DELETE /keys/{id}',
    summary: 'Revoke a key',
    permission,
    answer: keySchema,
    handle: ({ store, principal, id }) => revokeKey(store, principal, id),
  }),
  listing({
    route: 'GET /users',
    summary: 'People',
    permission,
    item: userSchema,
    all: ({ store }) => listUsers(store),
  }),
  endpoint({
    route: 'POST /users',
    summary: 'Invite a person',
    permission,
    body: newUserSchema,
    answer: invited,
    status: 201,
    handle: ({ store, principal, body }) => inviteUser(store, principal, body),
  }),
  endpoint({
    route: 'PATCH /users/{id}',
    summary: 'Rename, change roles, or disable',
    permission,
    body: userChangeSchema,
    answer: userSchema,
    handle: ({ store, principal, id, body }) => changeUser(store, principal, id, body),
  }),
  endpoint({
    route: 'POST /users/{id}/invitations',
    summary: 'A new link to set a password',
    permission,
    answer: invited,
    status: 201,
    handle: ({ store, principal, id }) => inviteAgain(store, principal, id),
  }),
  endpoint({
    route: 'DELETE /users/{id}/sessions',
    summary: 'Sign a person out everywhere',
    permission,
    answer: userSchema,
    handle: ({ store, principal, id }) => signOutEverywhere(store, principal, id),
  }),
  endpoint({
    route: 'POST /setup',
    summary: 'Set a password with a one-time link’s token',
    permission: 'public',
    body: acceptanceSchema,
    answer: userSchema,
    handle: ({ store, body }) => acceptInvitation(store, body),
  }),
];
