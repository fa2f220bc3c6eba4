import { cookies } from 'next/headers';
import NextAuth, { type NextAuthResult } from 'next-auth';
import { decode } from 'next-auth/jwt';
import Credentials from 'next-auth/providers/credentials';
import type { Principal } from '@/lib/auth/permissions';
import { holderOf, sessionSecret, ticketFor } from '@/lib/auth/sessions';
import { currentStore } from '@/lib/base/installation';
import { logFault } from '@/lib/base/log';

const SESSION_SECONDS = 12 * 60 * 60;
const COOKIES = ['__Secure-authjs.session-token', 'authjs.session-token'];

export const { handlers }: NextAuthResult = NextAuth(async () => ({
  secret: sessionSecret(),
  trustHost: true,
  session: { strategy: 'jwt', maxAge: SESSION_SECONDS },
  pages: { signIn: '/sign-in', error: '/sign-in' },
  // A wrong password is no fault of ours.
  logger: {
    error: (error) =>
      'type' in error && error.type === 'CredentialsSignin' ? undefined : logFault('signing in', error),
  },
  providers: [
    Credentials({
      credentials: { email: {}, password: {} },
      async authorize({ email, password }) {
        const ticket = await ticketFor(currentStore(), String(email), String(password));
        return ticket ? { id: ticket } : null;
      },
    }),
  ],
}));

export async function signedInPerson(): Promise<Principal | null> {
  const jar = await cookies();
  const cookie = COOKIES.map((name) => jar.get(name)).find(Boolean);
  if (!cookie) return null;
  const session = await decode({
    token: cookie.value,
    salt: cookie.name,
    secret: sessionSecret(),
  }).catch(() => null);
  return session?.sub ? holderOf(currentStore(), session.sub) : null;
}
