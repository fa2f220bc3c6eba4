import Provider from 'oidc-provider';

const CLAIMS = {
  email: ['email', 'email_verified'],
  profile: ['name', 'preferred_username', 'oid', 'tid', 'hd', 'groups', 'hasgroups'],
};

const DECLINED = { error: 'access_denied', error_description: 'kim@example.com is not assigned' };

/** Each gives a person's claims for the ID token or for the userinfo route, as that vendor does by default. */
const vendors = {
  /** No `email` without a mailbox, never `email_verified`, groups in the ID token alone, and none above 200. */
  entra:
    (login, { groups = [], email }) =>
    (use) => ({
      name: login,
      email,
      ...(use === 'id_token' && {
        oid: `oid-of-${login}`,
        tid: 'tenant',
        preferred_username: `${login}@corp.example.com`,
        ...(groups.length > 200
          ? { _claim_names: { groups: 'src1' }, _claim_sources: { src1: { endpoint: 'https://graph.invalid' } } }
          : groups.length > 0 && { groups }),
      }),
    }),
  /** Groups by their full path, and no claim for somebody in none. An address is unverified until it is confirmed. */
  keycloak:
    (login, { groups = [], email, verified = false }) =>
    () => ({
      name: login,
      preferred_username: login,
      email,
      email_verified: verified,
      ...(groups.length > 0 && { groups: groups.map((path) => `/${path}`) }),
    }),
  /** Never groups. `hd` only for an account of a Workspace. */
  google:
    (login, { email, hd }) =>
    () => ({ name: login, email, email_verified: true, hd }),
};

/** An OpenID provider that asks nothing: it signs in `visitor.sub` with `visitor.claims`, or declines if there is none. */
export function testProvider(issuer, publicUrl) {
  const visitor = {};
  const provider = new Provider(issuer, {
    clients: [
      { client_id: 'nachweis', client_secret: 'secret', redirect_uris: [`${publicUrl}/api/auth/callback/oidc`] },
    ],
    claims: CLAIMS,
    conformIdTokenClaims: false,
    features: { devInteractions: { enabled: false } },
    findAccount: (_, sub) => ({ accountId: sub, claims: (use) => ({ sub, ...visitor.claims(use) }) }),
  });
  const answer = provider.callback();
  const interact = async (request, response) => {
    if (!visitor.sub) return provider.interactionFinished(request, response, DECLINED);
    const grant = new provider.Grant({ accountId: visitor.sub, clientId: 'nachweis' });
    grant.addOIDCScope('openid profile email');
    const result = { login: { accountId: visitor.sub }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  };
  return {
    listener: (request, response) => (request.url.startsWith('/interaction/') ? interact : answer)(request, response),
    expect: (vendor, sub, person = {}) => Object.assign(visitor, { sub, claims: vendors[vendor](sub, person) }),
    settings: {
      NACHWEIS_PUBLIC_URL: publicUrl,
      NACHWEIS_OIDC_ISSUER: issuer,
      NACHWEIS_OIDC_CLIENT_ID: 'nachweis',
      NACHWEIS_OIDC_CLIENT_SECRET: 'secret',
      NACHWEIS_OIDC_ROLES: 'privacy=dpo',
    },
  };
}
