import { putUsers, selectUser } from '@/db/queries/auth';
import type { Store } from '@/db/store';
import { sameJson } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { recordAct, SYSTEM } from '@/lib/evidence/audit-events';
import { PERSON_ROLES } from './permissions';
import { startSession } from './sessions';
import { describeUser, isActive, newUserRow } from './users';

export interface Provider {
  issuer: string;
  clientId: string;
  clientSecret: string;
  scope: string;
  groupsClaim: string;
  roles: [group: string, role: string][];
}

/** The OpenID provider that the settings name, or null. Throws if they are incomplete. */
export function configuredProvider(env: NodeJS.ProcessEnv = process.env): Provider | null {
  if (!env.NACHWEIS_OIDC_ISSUER) return null;
  const needed = (name: string): string => {
    if (!env[name]) throw new Error(`NACHWEIS_OIDC_ISSUER is set, so ${name} is needed too.`);
    return env[name];
  };
  needed('NACHWEIS_PUBLIC_URL');
  if (!/^(https:\/\/\S|http:\/\/(localhost|127\.0\.0\.1)([:/]|$))/.test(env.NACHWEIS_OIDC_ISSUER))
    throw new Error('NACHWEIS_OIDC_ISSUER must be an https address.');
  const roles = needed('NACHWEIS_OIDC_ROLES')
    .split(';')
    .map((pair): [string, string] => {
      const [, group, role = ''] = /^\s*(.+?)\s*=\s*(\w+)\s*$/.exec(pair) ?? [];
      if (group && PERSON_ROLES.some((known) => known === role)) return [group, role];
      throw new Error(`NACHWEIS_OIDC_ROLES: "${pair}" is not GROUP=ROLE, with one of ${PERSON_ROLES.join(', ')}.`);
    });
  return {
    issuer: env.NACHWEIS_OIDC_ISSUER,
    clientId: needed('NACHWEIS_OIDC_CLIENT_ID'),
    clientSecret: needed('NACHWEIS_OIDC_CLIENT_SECRET'),
    scope: env.NACHWEIS_OIDC_SCOPE || 'openid profile email',
    groupsClaim: env.NACHWEIS_OIDC_GROUPS_CLAIM || 'groups',
    roles,
  };
}

/**
 * A session's token for the person that the provider vouches for, with the roles of their present groups; null if they have none.
 * They are known by the provider's subject. An email address never gives access to somebody else's account.
 */
export function signInWithClaims(
  store: Store,
  provider: Provider,
  claims: Record<string, unknown>,
  browser = '',
): Promise<string | null> {
  const groups = [claims[provider.groupsClaim]].flat();
  const roles = PERSON_ROLES.filter((role) =>
    provider.roles.some((pair) => pair[1] === role && groups.includes(pair[0])),
  );
  const id = `user-${digest(provider.issuer, claims.sub)}`;
  const email = typeof claims.email === 'string' ? claims.email.trim().toLowerCase() : '';
  const name = (typeof claims.name === 'string' && claims.name.trim().slice(0, 200)) || email;
  return store.transaction(async (tx) => {
    const held = await selectUser(tx, 'id', id);
    if (!held && (roles.length === 0 || !email || (await selectUser(tx, 'email', email)))) return null;
    const row = held
      ? { ...held, name: name || held.name, roles }
      : { ...newUserRow({ name, email, roles }, null), id, provider: provider.issuer };
    if (!sameJson(row, held)) {
      await putUsers(tx, [row]);
      await recordAct(tx, SYSTEM, { action: held ? 'user.change' : 'user.create', detail: describeUser(row) });
    }
    return roles.length > 0 && isActive(row) ? startSession(tx, id, browser) : null;
  });
}
