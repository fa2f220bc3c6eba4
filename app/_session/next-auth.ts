import { cookies, headers } from 'next/headers';
import NextAuth, { CredentialsSignin, type NextAuthResult } from 'next-auth';
import { decode } from 'next-auth/jwt';
import type { OIDCConfig } from 'next-auth/providers';
import Credentials from 'next-auth/providers/credentials';
import { signedClaims } from '@/lib/auth/id-token';
import type { Principal } from '@/lib/auth/permissions';
import { endSession, holderOf, SESSION_MS, sessionSecret, ticketFor } from '@/lib/auth/sessions';
import type { Provider } from '@/lib/auth/single-sign-on';
import { configuredProvider, ticketForClaims } from '@/lib/auth/single-sign-on';
import { userIdOf } from '@/lib/auth/users';
import { isPresent } from '@/lib/base/collections';
import { currentStore } from '@/lib/base/installation';
import { logDenial, logEvent, logFault } from '@/lib/base/log';
import { Refusal } from '@/lib/base/refusal';

const HOST_COOKIE = '__Host-authjs.session-token';

const overHttps = (): boolean => process.env.NACHWEIS_PUBLIC_URL?.startsWith('https:') === true;
const header = async (name: string): Promise<string> => (await headers()).get(name) ?? '';

/** Logs the attempt, and hands its ticket on. */
async function noted(method: 'password' | 'provider', ticket: string | null, who?: string): Promise<string | null> {
  const from = await header('x-forwarded-for');
  if (ticket) logEvent('signed-in', { method, who: (await holderOf(currentStore(), ticket))?.id, from });
  else logDenial({ what: 'sign-in', cause: method === 'password' ? 'auth.wrong' : 'auth.noRole', who, from });
  return ticket;
}

async function signOut(ticket: string): Promise<void> {
  const person = await holderOf(currentStore(), ticket);
  if (!person?.sessionId) return;
  await endSession(currentStore(), person, person.sessionId);
  logEvent('signed-out', { who: person.id });
}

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
      const ticket = await ticketForClaims(
        currentStore(),
        provider,
        { ...claims, ...(await signedClaims(provider, token ?? '')) },
        await header('user-agent'),
      );
      return { id: String(claims.sub), name: await noted('provider', ticket) };
    },
  };
}

/** Auth.js replaces the id of a provider's user, so the ticket travels as the name. */
export const { handlers }: NextAuthResult = NextAuth(async () => ({
  secret: sessionSecret(),
  trustHost: true,
  ...(overHttps() && { useSecureCookies: true, cookies: { sessionToken: { name: HOST_COOKIE } } }),
  session: { strategy: 'jwt', maxAge: SESSION_MS / 1000 },
  pages: { signIn: '/sign-in', error: '/sign-in' },
  callbacks: {
    signIn: ({ user }) => Boolean(user.name) || '/sign-in?error=no-role',
    jwt: ({ token, user }) => (user ? { sub: user.name ?? '' } : token),
  },
  events: { signOut: (message) => signOut(('token' in message && message.token?.sub) || '') },
  // A wrong password is no fault of ours.
  logger: {
    error: (error) =>
      'type' in error && error.type === 'CredentialsSignin' ? undefined : logFault('signing in', error),
  },
  providers: [
    Credentials({
      credentials: { email: {}, password: {}, code: {} },
      async authorize({ email, password, code = '' }) {
        const who = await userIdOf(currentStore(), String(email));
        try {
          const ticket = await ticketFor(
            currentStore(),
            String(email),
            String(password),
            String(code),
            await header('user-agent'),
          );
          return (await noted('password', ticket, who)) ? { name: ticket } : null;
        } catch (error) {
          if (!(error instanceof Refusal && error.status === 429)) throw error;
          logDenial({ what: 'sign-in', cause: error.reason.key, who, from: await header('x-forwarded-for') });
          throw Object.assign(new CredentialsSignin(), { code: 'throttled' });
        }
      },
    }),
    ...[configuredProvider()].filter(isPresent).map(companyProvider),
  ],
}));

export async function signedInPerson(): Promise<Principal | null> {
  const jar = await cookies();
  const names = overHttps() ? [HOST_COOKIE] : ['__Secure-authjs.session-token', 'authjs.session-token'];
  const cookie = names.map((name) => jar.get(name)).find(Boolean);
  if (!cookie) return null;
  const session = await decode({
    token: cookie.value,
    salt: cookie.name,
    secret: sessionSecret(),
  }).catch(() => null);
  return session?.sub ? holderOf(currentStore(), session.sub) : null;
}
