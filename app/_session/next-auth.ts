import { headers } from 'next/headers';
import NextAuth, { CredentialsSignin, type NextAuthResult, type User } from 'next-auth';
import type { OIDCConfig } from 'next-auth/providers';
import Credentials from 'next-auth/providers/credentials';
import { signedClaims } from '@/lib/auth/id-token';
import type { Principal } from '@/lib/auth/permissions';
import { endSession, holderOf, SESSION_MS, sessionIdOf, sessionSecret, signInWithPassword } from '@/lib/auth/sessions';
import { configuredProvider, type Provider, signInWithClaims } from '@/lib/auth/single-sign-on';
import { userIdOf } from '@/lib/auth/users';
import { isPresent } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { currentStore } from '@/lib/base/installation';
import { logDenial, logEvent, logFault } from '@/lib/base/log';

declare module 'next-auth' {
  interface User {
    /** Of the session that began in the transaction which checked the person. */
    sessionToken?: string | null;
  }
  interface Session {
    id: string;
  }
}

const HTTPS_COOKIES = { useSecureCookies: true, cookies: { sessionToken: { name: '__Host-authjs.session-token' } } };
/** A wrong password or a stale cookie is no fault of ours. */
const VISITORS_ERRORS = ['CredentialsSignin', 'JWTSessionError'];

const header = async (name: string): Promise<string> => (await headers()).get(name) ?? '';
const holderOfToken = (token?: string | null): Promise<Principal | null> =>
  holderOf(currentStore(), sessionIdOf(token ?? ''));

async function deny(cause: string, who?: string): Promise<void> {
  logDenial({ what: 'sign-in', cause, who, from: await header('x-forwarded-for') });
}

async function authorize({ email, password, code = '' }: Partial<Record<string, unknown>>): Promise<User | null> {
  const store = currentStore();
  const id = await userIdOf(store, String(email));
  const browser = await header('user-agent');
  try {
    const sessionToken = await signInWithPassword(store, String(email), String(password), String(code), browser);
    if (sessionToken) return { id, sessionToken };
    await deny('auth.wrong', id);
    return null;
  } catch (error) {
    if (!(error instanceof HttpError && error.status === 429)) throw error;
    await deny(error.reason.key, id);
    throw Object.assign(new CredentialsSignin(), { code: 'throttled' });
  }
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
    async profile(userInfo, { id_token: idToken = '' }) {
      const claims = { ...userInfo, ...(await signedClaims(provider, idToken)) };
      const sessionToken = await signInWithClaims(currentStore(), provider, claims, await header('user-agent'));
      return { id: claims.sub, sessionToken };
    },
  };
}

export const { handlers, auth }: NextAuthResult = NextAuth(async () => ({
  secret: sessionSecret(),
  trustHost: true,
  ...(process.env.NACHWEIS_PUBLIC_URL?.startsWith('https:') && HTTPS_COOKIES),
  session: { strategy: 'jwt', maxAge: SESSION_MS / 1000 },
  pages: { signIn: '/sign-in', error: '/sign-in' },
  providers: [Credentials({ authorize }), ...[configuredProvider()].filter(isPresent).map(companyProvider)],
  callbacks: {
    signIn: ({ user }) => Boolean(user.sessionToken) || deny('auth.noRole').then(() => '/sign-in?error=no-role'),
    // The cookie's subject is a stored session, which can be ended, and not the person.
    jwt: ({ token, user }) => (user?.sessionToken ? { sub: user.sessionToken } : token),
    session: ({ session, token }) => ({ expires: session.expires, id: sessionIdOf(token.sub ?? '') }),
  },
  events: {
    async signIn({ user, account }) {
      const method = account?.type === 'credentials' ? 'password' : 'provider';
      const person = await holderOfToken(user.sessionToken);
      logEvent('signed-in', { method, who: person?.id, from: await header('x-forwarded-for') });
    },
    async signOut(message) {
      const person = 'token' in message ? await holderOfToken(message.token?.sub) : null;
      if (!person?.sessionId) return;
      await endSession(currentStore(), person, person.sessionId);
      logEvent('signed-out', { who: person.id });
    },
  },
  logger: {
    error(error) {
      if (!('type' in error && VISITORS_ERRORS.includes(String(error.type)))) logFault('signing in', error);
    },
  },
}));

export async function signedInPerson(): Promise<Principal | null> {
  const session = await auth();
  return session && holderOf(currentStore(), session.id);
}
