// Lets in the person that the provider vouches for. They are known by its subject: an address opens nothing but an
// invitation, and that only if the provider has verified it.

import { deleteInvitations, putUsers, selectUser, type UserRow } from '@/db/queries/auth';
import { deleteSessions } from '@/db/queries/sessions';
import type { Store, Transaction } from '@/db/store';
import { byId, sameJson } from '@/lib/base/collections';
import { recordAct, SYSTEM } from '@/lib/evidence/audit-events';
import { type Claimant, type Claims, claimantOf, rolesOfGroups } from './claims';
import { companyAccounts, connectAccount } from './company-accounts';
import { awaitsFirstSignIn, invitee } from './invitations';
import type { Refusal, SignIn } from './refusal';
import { setSecondFactor } from './second-factor';
import { startSession } from './sessions';
import { groupsGiveRoles, type Provider } from './single-sign-on';
import { describeUser, isActive, newUserRow, type User } from './users';

interface Arrival extends Claimant {
  issuer: string;
  /** What the groups give. Null where they do not count. */
  granted: User['roles'] | Refusal | null;
}

/** Groups that were withheld take no role away. Having none does: Keycloak then sends no claim at all. */
function rolesAfter({ roles }: UserRow, granted: Arrival['granted']): string[] {
  if (Array.isArray(granted)) return granted;
  return !granted || granted.cause === 'tooManyGroups' ? roles : [];
}

/** Brings an account up to date with what the provider says, even if the person is then turned away. */
async function admit(tx: Transaction, held: UserRow, { name, granted }: Arrival): Promise<UserRow | Refusal> {
  const row = { ...held, name: name ?? held.name, roles: rolesAfter(held, granted) };
  if (!sameJson(row, held)) {
    await putUsers(tx, [row]);
    await recordAct(tx, SYSTEM, { action: 'user.change', detail: describeUser(row) });
  }
  if (!isActive(row)) return { cause: 'disabled', who: row.id };
  if (granted && 'cause' in granted) return { ...granted, who: row.id };
  return row.roles.length > 0 ? row : { cause: 'noRoleHere', who: row.id };
}

const withoutGroups = (arrival: Arrival): Arrival => ({ ...arrival, granted: null });

/** From now on the account opens through the provider alone. */
async function connect(
  tx: Transaction,
  invited: UserRow,
  arrival: Arrival,
  rolesFromGroups = false,
): Promise<UserRow | Refusal> {
  const { identity, issuer, granted } = arrival;
  // The link stays good for another try.
  if (rolesFromGroups && granted && 'cause' in granted) return { ...granted, who: invited.id };
  const row = await setSecondFactor(tx, { ...invited, passwordHash: null, provider: issuer }, null);
  await deleteInvitations(tx, row.id);
  await deleteSessions(tx, { userId: row.id });
  await connectAccount(tx, row, { identity, rolesFromGroups });
  return admit(tx, row, rolesFromGroups ? arrival : withoutGroups(arrival));
}

/** Somebody whom no account is connected to yet. */
async function welcome(tx: Transaction, arrival: Arrival): Promise<UserRow | Refusal> {
  const { identity, issuer, email, verifiedEmail, granted } = arrival;
  const namesake = email ? await selectUser(tx, 'email', email) : undefined;
  if (namesake && (await awaitsFirstSignIn(tx, namesake)))
    return verifiedEmail
      ? connect(tx, namesake, arrival)
      : { cause: 'useLink', who: namesake.id, detail: 'The provider does not vouch for the address.' };
  // The second is an account that a link has since given to another identity.
  const taken = namesake ?? (await selectUser(tx, 'id', identity));
  if (taken) return { cause: 'addressTaken', who: taken.id };
  if (!granted) return { cause: 'notInvited' };
  if ('cause' in granted) return granted;
  if (!email) return { cause: 'noAddress', detail: 'None of email, preferred_username and upn is an address.' };
  const row = {
    ...newUserRow({ name: arrival.name ?? email, email, roles: granted }, null),
    id: identity,
    provider: issuer,
  };
  await putUsers(tx, [row]);
  await recordAct(tx, SYSTEM, { action: 'user.create', detail: describeUser(row) });
  return row;
}

async function accountOf(tx: Transaction, arrival: Arrival, invitation?: string): Promise<UserRow | Refusal> {
  const accounts = await companyAccounts(tx);
  const own = accounts.find(({ identity }) => identity === arrival.identity);
  if (!invitation)
    return own ? admit(tx, own.user, own.rolesFromGroups ? arrival : withoutGroups(arrival)) : welcome(tx, arrival);
  const invited = await invitee(tx, invitation);
  if (!invited || invited === 'first-admin') return { cause: 'linkSpent' };
  if (own && own.id !== invited.id) return { cause: 'alreadyConnected', who: own.id };
  return connect(tx, invited, arrival, byId(accounts).get(invited.id)?.rolesFromGroups);
}

/** `invitation` is the token of the one-time link that the person came from. */
export function signInWithClaims(
  store: Store,
  provider: Provider,
  claims: Claims,
  { browser = '', invitation }: { browser?: string; invitation?: string } = {},
): Promise<SignIn> {
  const granted = groupsGiveRoles(provider) ? rolesOfGroups(provider, claims) : null;
  const arrival = { ...claimantOf(provider, claims), issuer: provider.issuer, granted };
  return store.transaction(async (tx) => {
    const account = await accountOf(tx, arrival, invitation);
    return 'cause' in account ? account : { token: await startSession(tx, account.id, browser) };
  });
}
