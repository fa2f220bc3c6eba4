import { PERSON_ROLES } from './permissions';

export interface Provider {
  issuer: string;
  clientId: string;
  clientSecret: string;
  scope: string;
  groupsClaim: string;
  /** With none, every role is kept in Nachweis. */
  roles: [group: string, role: string][];
}

/** The OpenID provider that the settings name, or null. Throws if they are incomplete. */
export function configuredProvider(env: NodeJS.ProcessEnv = process.env): Provider | null {
  if (!env.NACHWEIS_OIDC_ISSUER) return null;
  // The value is not repeated, because it holds a password.
  if (env.NACHWEIS_OIDC_ISSUER.includes('@')) throw new Error('Leave credentials out of NACHWEIS_OIDC_ISSUER.');
  const needed = (name: string): string => {
    if (!env[name]) throw new Error(`NACHWEIS_OIDC_ISSUER is set, so ${name} is needed too.`);
    return env[name];
  };
  needed('NACHWEIS_PUBLIC_URL');
  if (!/^(https:\/\/\S|http:\/\/(localhost|127\.0\.0\.1)([:/]|$))/.test(env.NACHWEIS_OIDC_ISSUER))
    throw new Error('NACHWEIS_OIDC_ISSUER must be an https address.');
  if (/^https:\/\/login\.microsoftonline\.com\/(common|organizations|consumers)\b/.test(env.NACHWEIS_OIDC_ISSUER))
    throw new Error('NACHWEIS_OIDC_ISSUER must name your tenant: https://login.microsoftonline.com/TENANT_ID/v2.0');
  const roles = (env.NACHWEIS_OIDC_ROLES ?? '')
    .split(';')
    .filter((pair) => pair.trim())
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

export const groupsGiveRoles = (provider: Provider | null): boolean => Boolean(provider?.roles.length);
