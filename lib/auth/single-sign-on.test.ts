import { expect, it, vi } from 'vitest';
import { putUsers } from '@/db/queries/auth';
import { digest } from '@/lib/base/digest';
import { DAY_MS } from '@/lib/base/time';
import { installation, travelTo } from '@/lib/testing/installation';
import { signInWithClaims } from './company-sign-in';
import { holderOf, sessionIdOf, signInWithPassword } from './sessions';
import { configuredProvider } from './single-sign-on';
import { newUserRow } from './users';

const SETTINGS = {
  NACHWEIS_PUBLIC_URL: 'https://nachweis.example.com',
  NACHWEIS_OIDC_ISSUER: 'https://login.example.com',
  NACHWEIS_OIDC_CLIENT_ID: 'nachweis',
  NACHWEIS_OIDC_CLIENT_SECRET: 'secret',
  NACHWEIS_OIDC_ROLES: 'cn=privacy,dc=example=dpo; platform=engineer; /staff/council=council',
};
const GOOGLE = { NACHWEIS_OIDC_ISSUER: 'https://accounts.google.com', NACHWEIS_OIDC_ROLES: '' };
const email = 'kim@example.com';
const password = 'correct horse battery';
const tokenOf = ({ link }) => link.split('=')[1];

function company(settings = {}) {
  const { store, api } = installation();
  for (const [name, value] of Object.entries({ ...SETTINGS, ...settings })) vi.stubEnv(name, value);
  return {
    store,
    api,
    invite: (address = email) => api('POST /users', { name: 'Kim', email: address, roles: ['auditor'] }),
    kim: async () => (await api('GET /users')).find((one) => one.email === email),
    /** The roles that the person gets in with, or why they do not. */
    async enter(claims, invitation) {
      const outcome = await signInWithClaims(
        store,
        configuredProvider(),
        { sub: '1', email, ...claims },
        { invitation },
      );
      return outcome.cause ?? (await holderOf(store, sessionIdOf(outcome.token))).roles;
    },
  };
}

it.each([
  [{ groups: ['platform', 'cn=privacy,dc=example', 'other'] }, ['engineer', 'dpo'], ['engineer', 'dpo']],
  [{ groups: '/staff/council' }, ['council'], ['council']],
  [{ groups: ['council', '/sales/platform', '/platform/interns'] }, 'noRole', []],
  [{}, 'noGroups', []],
  [{ _claim_names: { groups: 'src1' } }, 'tooManyGroups', ['engineer']],
  [{ hasgroups: true }, 'tooManyGroups', ['engineer']],
])('an engineer who returns with %j gets %j, and holds %j', async (claims, outcome, roles) => {
  const { enter, kim } = company();
  await enter({ groups: ['platform'] });
  expect([await enter(claims), (await kim()).roles]).toEqual([outcome, roles]);
});

it('roles that are kept here outlast the groups, until they are handed back', async () => {
  const { enter, kim, api } = company();
  await enter({ groups: ['platform'] });
  const change = async (body) => api(`PATCH /users/${(await kim()).id}`, body);
  expect(await change({ roles: ['dpo'], rolesFromGroups: false })).toMatchObject({ rolesFromGroups: false });
  expect([await enter({ groups: ['platform'] }), await enter({})]).toEqual([['dpo'], ['dpo']]);
  await change({ rolesFromGroups: true });
  expect([await enter({ groups: ['platform'] }), await enter({})]).toEqual([['engineer'], 'noGroups']);
  await change({ rolesFromGroups: false });
  expect(await enter({})).toBe('noRoleHere');
  await change({ disabled: true });
  expect(await enter({})).toBe('disabled');
});

it('an account that an earlier release made still opens, and follows its groups', async () => {
  const { enter, store } = company();
  const provider = SETTINGS.NACHWEIS_OIDC_ISSUER;
  const row = {
    ...newUserRow({ name: 'Kim', email, roles: ['dpo'] }, null),
    id: `user-${digest(provider, '1')}`,
    provider,
  };
  await store.transaction((tx) => putUsers(tx, [row]));
  expect(await enter({ groups: ['platform'] })).toEqual(['engineer']);
});

it('a sign-in name that is no address makes no account, but takes up an invitation', async () => {
  const { enter, invite } = company();
  const claims = { email: undefined, preferred_username: '+49301234', groups: ['platform'] };
  expect(await enter(claims)).toBe('noAddress');
  expect(await enter(claims, tokenOf(await invite()))).toEqual(['auditor']);
});

it.each([
  ['a verified address', {}, { email_verified: true }, ['auditor']],
  ['an unverified address', {}, { email_verified: false, groups: ['platform'] }, 'useLink'],
  ['Entra’s address', {}, {}, 'useLink'],
  ['a sign-in name', {}, { email: undefined, email_verified: true, preferred_username: email }, 'useLink'],
  ['a Workspace account', GOOGLE, { email_verified: true, hd: 'example.com' }, ['auditor']],
  ['a private Google account under the company’s address', GOOGLE, { email_verified: true }, 'useLink'],
  ['anybody else at Google', GOOGLE, { email: 'x@example.com', email_verified: true, hd: 'example.com' }, 'notInvited'],
])('an invitation, met by %s without its link', async (_, settings, claims, outcome) => {
  const { enter, invite } = company(settings);
  await invite();
  expect(await enter(claims)).toEqual(outcome);
});

it('Gmail vouches for its own addresses, while the invitation holds', async () => {
  const { enter, invite } = company(GOOGLE);
  await invite('a@gmail.com');
  const late = await invite('b@gmail.com');
  expect(await enter({ email: 'a@gmail.com', email_verified: true })).toEqual(['auditor']);
  travelTo(Date.now() + 8 * DAY_MS);
  const claims = { sub: '2', email: 'b@gmail.com', email_verified: true };
  expect([await enter(claims), await enter(claims, tokenOf(late))]).toEqual(['addressTaken', 'linkSpent']);
});

it.each([
  ['hd', 'example.com', { hd: 'example.com' }],
  ['email', email, { hd: 'example.com' }],
])('roles by Google’s %s go to the Workspace’s people alone', async (claim, value, proof) => {
  const { enter } = company({ ...GOOGLE, NACHWEIS_OIDC_GROUPS_CLAIM: claim, NACHWEIS_OIDC_ROLES: `${value}=owner` });
  expect(await enter({ email_verified: true })).toBe('noGroups');
  expect(await enter({ email_verified: true, ...proof })).toEqual(['owner']);
});

it('no address opens a local account; a new link connects it, and ends its password and sessions', async () => {
  const { enter, invite, api, store } = company();
  const invited = await invite();
  await api('POST /setup', { token: tokenOf(invited), password });
  await expect(api(`PATCH /users/${invited.id}`, { rolesFromGroups: true })).rejects.toMatchObject({ status: 409 });
  const { token } = await signInWithPassword(store, email, password);
  const again = await api(`POST /users/${invited.id}/invitations`);
  expect(await enter({ email_verified: true, groups: ['platform'] })).toBe('addressTaken');
  expect(await enter({}, tokenOf(again))).toEqual(['auditor']);
  expect(await holderOf(store, sessionIdOf(token))).toBeNull();
  expect(await signInWithPassword(store, email, password)).toMatchObject({ cause: 'wrong' });
  expect(await enter({}, tokenOf(await invite('other@example.com')))).toBe('alreadyConnected');
});

it('a link gives a company account a new subject and shuts out the old one, but sets no password', async () => {
  const { enter, kim, api } = company();
  const groups = ['platform'];
  await enter({ groups });
  expect(await enter({ sub: '2', groups, email_verified: true })).toBe('addressTaken');
  const token = tokenOf(await api(`POST /users/${(await kim()).id}/invitations`));
  await expect(api('POST /setup', { token, password })).rejects.toMatchObject({ status: 409 });
  expect(await enter({ sub: '2' }, token)).toBe('noGroups');
  expect(await enter({ sub: '2', groups }, token)).toEqual(['engineer']);
  expect(await enter({ groups, email: 'renamed@example.com' })).toBe('addressTaken');
});

it.each([
  ['NACHWEIS_OIDC_ROLES', 'platform=root'],
  ['NACHWEIS_OIDC_ISSUER', 'http://login.example.com'],
  ['NACHWEIS_OIDC_ISSUER', 'https://login.microsoftonline.com/common/v2.0'],
  ['NACHWEIS_PUBLIC_URL', ''],
])('names %s when it is "%s"', (name, value) => {
  expect(() => configuredProvider({ ...SETTINGS, [name]: value })).toThrow(name);
});
