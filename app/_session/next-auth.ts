import { decodeJwt } from 'jose';
import { cookies } from 'next/headers';
import NextAuth, { CredentialsSignin, type NextAuthResult } from 'next-auth';
import { decode } from 'next-auth/jwt';
import type { OIDCConfig } from 'next-auth/providers';
import Credentials from 'next-auth/providers/credentials';
import type { Principal } from '@/lib/auth/permissions';
import { endSessions, holderOf, sessionSecret, ticketFor } from '@/lib/auth/sessions';
import type { Provider } from '@/lib/auth/single-sign-on';
import { configuredProvider, ticketForClaims } from '@/lib/auth/single-sign-on';
import { isPresent } from '@/lib/base/collections';
import { currentStore } from '@/lib/base/installation';
import { logFault } from '@/lib/base/log';
import { Refusal } from '@/lib/base/refusal';

const SESSION_SECONDS = 12 * 60 * 60;
const COOKIES = ['__Secure-authjs.session-token', 'authjs.session-token'];

function companyProvider(provider: Provider): OIDCConfig<Record<string, unknown>> {
  const { issuer, clientId, clientSecret, scope } = provider;
  return {
    id: 'oidc',
    name: 'OpenID Connect',
    type: 'oidc',
    issuer,
    clientId,
    clientSecret,
    authorization: { params: { scope } },
    checks: ['pkce', 'state', 'nonce'],
    // The ID token is checked all the same. Many providers give the name and groups only at their userinfo route.
    idToken: false,
    async profile(claims, { id_token: token }) {
      const ticket = await ticketForClaims(currentStore(), provider, { ...claims, ...decodeJwt(token ?? '') });
      return { id: String(claims.sub), name: ticket };
    },
  };
}

/** Auth.js replaces the id of a provider's user, so the ticket travels as the name. */
export const { handlers }: NextAuthResult = NextAuth(async () => ({
  secret: sessionSecret(),
  trustHost: true,
  ...(process.env.NACHWEIS_PUBLIC_URL?.startsWith('https:') && { useSecureCookies: true }),
  session: { strategy: 'jwt', maxAge: SESSION_SECONDS },
  pages: { signIn: '/sign-in', error: '/sign-in' },
  callbacks: {
    signIn: ({ user }) => Boolean(user.name) || '/sign-in?error=no-role',
    jwt: ({ token, user }) => (user ? { sub: user.name ?? '' } : token),
  },
  events: { signOut: (message) => endSessions(currentStore(), ('token' in message && message.token?.sub) || '') },
  // A wrong password is no fault of ours.
  logger: {
    error: (error) =>
      'type' in error && error.type === 'CredentialsSignin' ? undefined : logFault('signing in', error),
  },
  providers: [
    Credentials({
      credentials: { email: {}, password: {}, code: {} },
      async authorize({ email, password, code = '' }) {
        try {
          const ticket = await ticketFor(currentStore(), String(email), String(password), String(code));
          return ticket ? { name: ticket } : null;
        } catch (error) {
          if (!(error instanceof Refusal && error.status === 429)) throw error;
          throw Object.assign(new CredentialsSignin(), { code: 'throttled' });
        }
      },
    }),
    ...[configuredProvider()].filter(isPresent).map(companyProvider),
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
