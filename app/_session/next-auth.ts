import { headers } from 'next/headers';
import NextAuth, { CredentialsSignin, type NextAuthConfig, type NextAuthResult, type User } from 'next-auth';
import type { OIDCConfig } from 'next-auth/providers';
import Credentials from 'next-auth/providers/credentials';
import { signInWithClaims } from '@/lib/auth/company-sign-in';
import { signedClaims } from '@/lib/auth/id-token';
import type { Principal } from '@/lib/auth/permissions';
import type { Cause, Refusal, SignIn } from '@/lib/auth/refusal';
import { endSession, holderOf, SESSION_MS, sessionIdOf, sessionSecret, signInWithPassword } from '@/lib/auth/sessions';
import { configuredProvider, type Provider } from '@/lib/auth/single-sign-on';
import { userIdOf } from '@/lib/auth/users';
import { isPresent } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { currentStore } from '@/lib/base/installation';
import { logDenial, logEvent, logFault } from '@/lib/base/log';
import { refusalOf } from './provider-errors';

declare module 'next-auth' {
  interface User {
    /** Of the session that began in the transaction which checked the person. */
    sessionToken?: string | null;
  }
  interface Session {
    id: string;
  }
}

/** One request's sign-in. Auth.js hands its callbacks nothing of the request, and its caller nothing of theirs. */
export interface Attempt {
  invitation?: string;
  reply?: Record<string, string>;
  failure?: Cause;
}

export const isHttps = (): boolean => Boolean(process.env.NACHWEIS_PUBLIC_URL?.startsWith('https:'));

const HTTPS_COOKIES = { useSecureCookies: true, cookies: { sessionToken: { name: '__Host-authjs.session-token' } } };
/** A wrong password is logged where it is checked, and a stale cookie is no sign-in. */
const VISITORS_ERRORS = ['CredentialsSignin', 'JWTSessionError'];

const header = async (name: string): Promise<string> => (await headers()).get(name) ?? '';
const holderOfToken = (token?: string | null): Promise<Principal | null> =>
  holderOf(currentStore(), sessionIdOf(token ?? ''));

function deny({ cause, who, detail }: Refusal, from: string): void {
  logDenial({ what: 'sign-in', cause: `auth.${cause}`, who, detail, from });
}

async function authorize({ email, password, code = '' }: Partial<Record<string, unknown>>): Promise<User> {
  const store = currentStore();
  const browser = await header('user-agent');
  const outcome = await signInWithPassword(store, String(email), String(password), String(code), browser).catch(
    async (error): Promise<SignIn> => {
      if (!(error instanceof HttpError && error.status === 429)) throw error;
      return { cause: 'throttled', who: await userIdOf(store, String(email)) };
    },
  );
  if ('token' in outcome) return { sessionToken: outcome.token };
  deny(outcome, await header('x-forwarded-for'));
  throw Object.assign(new CredentialsSignin(), { code: outcome.cause });
}

function companyProvider(provider: Provider, attempt: Attempt): OIDCConfig<Record<string, unknown>> {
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
      const visitor = { browser: await header('user-agent'), invitation: attempt.invitation };
      const outcome = await signInWithClaims(currentStore(), provider, claims, visitor);
      if ('token' in outcome) return { id: claims.sub, sessionToken: outcome.token };
      attempt.failure = outcome.cause;
      deny(outcome, await header('x-forwarded-for'));
      return { id: claims.sub };
    },
  };
}

function noteError(error: Error, attempt: Attempt, from: string): void {
  if ('type' in error && VISITORS_ERRORS.includes(String(error.type))) return;
  const refusal = refusalOf(error, attempt.reply);
  attempt.failure = refusal.cause;
  if (refusal.cause === 'failed') logFault('signing in', refusal.detail);
  else deny(refusal, from);
}

const settings = (attempt: Attempt, from: string): NextAuthConfig => ({
  secret: sessionSecret(),
  trustHost: true,
  ...(isHttps() && HTTPS_COOKIES),
  session: { strategy: 'jwt', maxAge: SESSION_MS / 1000 },
  pages: { signIn: '/sign-in', error: '/sign-in' },
  providers: [
    Credentials({ authorize }),
    ...[configuredProvider()].filter(isPresent).map((provider) => companyProvider(provider, attempt)),
  ],
  callbacks: {
    signIn: ({ user }) => Boolean(user.sessionToken) || '/sign-in',
    // The cookie's subject is a stored session, which can be ended, and not the person.
    jwt: ({ token, user }) => (user?.sessionToken ? { sub: user.sessionToken } : token),
    session: ({ session, token }) => ({ expires: session.expires, id: sessionIdOf(token.sub ?? '') }),
  },
  events: {
    async signIn({ user, account }) {
      const method = account?.type === 'credentials' ? 'password' : 'provider';
      const person = await holderOfToken(user.sessionToken);
      logEvent('signed-in', { method, who: person?.id, from });
    },
    async signOut(message) {
      const person = 'token' in message ? await holderOfToken(message.token?.sub) : null;
      if (!person?.sessionId) return;
      await endSession(currentStore(), person, person.sessionId);
      logEvent('signed-out', { who: person.id });
    },
  },
  logger: { error: (error) => noteError(error, attempt, from) },
});

export function authFor(attempt: Attempt): NextAuthResult {
  return NextAuth(async () => settings(attempt, await header('x-forwarded-for')));
}

export async function signedInPerson(): Promise<Principal | null> {
  const session = await authFor({}).auth();
  return session && holderOf(currentStore(), session.id);
}
