// What a provider's claims say about a person. Pure.

import { z } from 'zod';
import { digest } from '@/lib/base/digest';
import { PERSON_ROLES } from './permissions';
import type { Refusal } from './refusal';
import type { Provider } from './single-sign-on';
import type { User } from './users';

export type Claims = Record<string, unknown>;

export interface Claimant {
  /** The same at every sign-in, which neither a name nor an address is. */
  identity: string;
  name?: string;
  email?: string;
  /** The address, if the provider vouches that it is this person's. */
  verifiedEmail?: string;
}

const GOOGLE = 'https://accounts.google.com';
const LOGGED_GROUPS = 20;

function addressIn(claim: unknown): string | undefined {
  const text = typeof claim === 'string' ? claim.trim().toLowerCase() : '';
  return z.regexes.unicodeEmail.test(text) ? text : undefined;
}

/** Google also calls an outside address verified that was confirmed once, and may have changed hands since. */
function verifiedEmailIn({ issuer }: Provider, claims: Claims): string | undefined {
  const email = addressIn(claims.email);
  const isOutside = new URL(issuer).origin === GOOGLE && !claims.hd && !email?.endsWith('@gmail.com');
  return claims.email_verified === true && !isOutside ? email : undefined;
}

export function claimantOf(provider: Provider, claims: Claims): Claimant {
  return {
    identity: `user-${digest(provider.issuer, claims.sub)}`,
    name: (typeof claims.name === 'string' && claims.name.trim().slice(0, 200)) || undefined,
    // Entra sends no `email` for somebody without a mailbox, but their sign-in name has the same form.
    email: addressIn(claims.email) ?? addressIn(claims.preferred_username) ?? addressIn(claims.upn),
    verifiedEmail: verifiedEmailIn(provider, claims),
  };
}

/** Above 200 groups, Entra sends a pointer to its directory in place of the list. */
function isWithheld({ groupsClaim }: Provider, { _claim_names: elsewhere, hasgroups }: Claims): boolean {
  return groupsClaim in Object(elsewhere) || (groupsClaim === 'groups' && Boolean(hasgroups));
}

/** The roles of the person's groups, at least one, or why there is none. */
export function rolesOfGroups(provider: Provider, claims: Claims): User['roles'] | Refusal {
  const { groupsClaim } = provider;
  const claim = groupsClaim === 'email' ? verifiedEmailIn(provider, claims) : claims[groupsClaim];
  if (claim === undefined || claim === null)
    return isWithheld(provider, claims)
      ? { cause: 'tooManyGroups', detail: `The provider left out "${groupsClaim}", as Entra does above 200 groups.` }
      : { cause: 'noGroups', detail: `No usable "${groupsClaim}" among the claims ${Object.keys(claims).join(', ')}.` };
  const groups = [claim].flat();
  // Keycloak sends paths. Only the whole path counts, or whoever may make a subgroup could name it after a role's.
  const isMember = (group: string): boolean => groups.includes(group) || groups.includes(`/${group}`);
  const roles = PERSON_ROLES.filter((role) => provider.roles.some(([group, its]) => its === role && isMember(group)));
  if (roles.length > 0) return roles;
  // A claim that is no list may be the person's own name.
  const sent = Array.isArray(claim) ? ` of ${claim.length}: ${claim.slice(0, LOGGED_GROUPS).join(', ')}` : '';
  return { cause: 'noRole', detail: `NACHWEIS_OIDC_ROLES names no value in "${groupsClaim}"${sent}`.slice(0, 1000) };
}
