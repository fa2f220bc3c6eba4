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

const permission = 'account:own';

export const ACCOUNT = [
  endpoint('PUT /account/password', permission, 'Change your own password, and end your sessions', {
    answer: userSchema,
    body: newPasswordSchema,
    handle: ({ store, principal, body }) => changePassword(store, principal, body),
  }),
  endpoint('PUT /account/second-factor', permission, 'Ask for a TOTP code at your sign-in', {
    answer: userSchema,
    body: secondFactorSchema,
    handle: ({ store, principal, body }) => addSecondFactor(store, principal, body),
  }),
  endpoint('POST /account/second-factor/removal', permission, 'Stop asking for it', {
    answer: userSchema,
    body: confirmationSchema,
    handle: ({ store, principal, body }) => removeSecondFactor(store, principal, body.password),
  }),
  listing('GET /account/sessions', permission, 'The browsers that you are signed in with', {
    item: sessionSchema,
    all: ({ store, principal }) => listSessions(store, principal),
  }),
  endpoint('DELETE /account/sessions/{id}', permission, 'Sign one of them out', {
    answer: sessionSchema,
    handle: ({ store, principal, id }) => endSession(store, principal, id),
  }),
];
