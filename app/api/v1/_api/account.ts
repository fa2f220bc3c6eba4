import {
  addSecondFactor,
  changePassword,
  confirmationSchema,
  newPasswordSchema,
  removeSecondFactor,
  secondFactorSchema,
} from '@/lib/auth/account';
import { endSession, listSessions, sessionSchema } from '@/lib/auth/sessions';
import { userSchema } from '@/lib/auth/users';
import { endpoint, listing } from './endpoint';

const own = { permission: 'account:own', answer: userSchema } as const;

export const ACCOUNT = [
  endpoint({
    ...own,
    route: 'PUT /account/password',
    summary: 'Change your own password, and end your sessions',
    body: newPasswordSchema,
    handle: ({ store, principal, body }) => changePassword(store, principal, body),
  }),
  endpoint({
    ...own,
    route: 'PUT /account/second-factor',
    summary: 'Ask for a TOTP code at your sign-in',
    body: secondFactorSchema,
    handle: ({ store, principal, body }) => addSecondFactor(store, principal, body),
  }),
  endpoint({
    ...own,
    route: 'POST /account/second-factor/removal',
    summary: 'Stop asking for it',
    body: confirmationSchema,
    handle: ({ store, principal, body }) => removeSecondFactor(store, principal, body.password),
  }),
  listing({
    route: 'GET /account/sessions',
    summary: 'The browsers that you are signed in with',
    permission: own.permission,
    item: sessionSchema,
    all: ({ store, principal }) => listSessions(store, principal),
  }),
  endpoint({
    ...own,
    route: 'DELETE /account/sessions/{id}',
    summary: 'Sign one of them out',
    answer: sessionSchema,
    handle: ({ store, principal, id }) => endSession(store, principal, id),
  }),
];
