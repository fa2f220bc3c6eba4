import { TOTP } from 'otpauth';
import { afterEach, expect, it, vi } from 'vitest';
import { COMMAND_LINE } from '@/lib/evidence/acts';
import { installation } from '@/lib/testing/installation';
import { addSecondFactor, changePassword } from './account';
import { acceptInvitation, inviteAgain, inviteUser } from './invitations';
import { offerSecondFactor } from './second-factor';
import { endSessions, holderOf, ticketFor } from './sessions';
import { configuredProvider, ticketForClaims } from './single-sign-on';

const [email, password] = ['dpo@example.com', 'correct horse battery'];
const accept = (store, { link }) => acceptInvitation(store, { token: link.split('=')[1], password });
const wait = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);

async function withDpo() {
  const { store } = installation();
  wait(0);
  return {
    store,
    dpo: await accept(store, await inviteUser(store, COMMAND_LINE, { name: 'D', email, roles: ['dpo'] })),
  };
}

afterEach(() => vi.useRealTimers());

it.each([email, 'nobody@example.com'])(
  'allows five guesses at %s, even at once, then makes them wait',
  async (address) => {
    const { store } = await withDpo();
    const guesses = await Promise.allSettled(Array.from({ length: 8 }, () => ticketFor(store, address, 'wrong')));
    expect(guesses.map((one) => one.reason?.status ?? one.value)).toEqual([...Array(5).fill(null), 429, 429, 429]);
    await expect(ticketFor(store, address.toUpperCase(), password)).rejects.toMatchObject({ status: 429 });
    wait(31);
    expect((await ticketFor(store, address, password)) !== null).toBe(address === email);
  },
);

it('asks for a code, takes each once, and forgets the second factor at a reset', async () => {
  const { store, dpo } = await withDpo();
  const { secret } = offerSecondFactor(email);
  const code = () => new TOTP({ secret }).generate();
  await expect(addSecondFactor(store, dpo, { password, secret, code: 'abcdef' })).rejects.toThrow(/code/);
  await expect(addSecondFactor(store, dpo, { password: 'wrong', secret, code: code() })).rejects.toThrow(/password/);
  await addSecondFactor(store, dpo, { password, secret, code: code() });
  wait(30);
  expect(await ticketFor(store, email, password)).toBeNull();
  expect(await ticketFor(store, email, password, code())).not.toBeNull();
  expect(await ticketFor(store, email, password, code())).toBeNull();
  await accept(store, await inviteAgain(store, COMMAND_LINE, dpo.id));
  expect(await ticketFor(store, email, password)).not.toBeNull();
});

it('ends sessions at sign-out and at a new password', async () => {
  const { store, dpo } = await withDpo();
  const first = await ticketFor(store, email, password);
  await endSessions(store, first);
  expect(await holderOf(store, first)).toBeNull();
  const second = await ticketFor(store, email, password);
  await endSessions(store, first);
  expect(await holderOf(store, second)).toMatchObject({ id: dpo.id });
  await changePassword(store, dpo, { password, newPassword: 'another long password' });
  expect(await holderOf(store, second)).toBeNull();
});

const SETTINGS = {
  NACHWEIS_PUBLIC_URL: 'https://nachweis.example.com',
  NACHWEIS_OIDC_ISSUER: 'https://login.example.com',
  NACHWEIS_OIDC_CLIENT_ID: 'nachweis',
  NACHWEIS_OIDC_CLIENT_SECRET: 'secret',
  NACHWEIS_OIDC_ROLES: 'cn=privacy,dc=example=dpo; platform=engineer',
};

it('takes roles from groups at each sign-in, and never enters a local account by its address', async () => {
  const { store } = await withDpo();
  const enter = (claims) =>
    ticketForClaims(store, configuredProvider(SETTINGS), { sub: '1', email: 'e@example.com', ...claims });
  expect(await enter({ email, groups: ['platform'] })).toBeNull();
  const ticket = await enter({ groups: ['platform', 'cn=privacy,dc=example', 'other'] });
  const { id, roles } = await holderOf(store, ticket);
  expect(roles).toEqual(['engineer', 'dpo']);
  await expect(inviteAgain(store, COMMAND_LINE, id)).rejects.toMatchObject({ status: 409 });
  expect(await enter({ groups: ['other'] })).toBeNull();
  expect((await holderOf(store, ticket)).roles).toEqual([]);
});

it.each([
  ['NACHWEIS_OIDC_ROLES', 'platform=root'],
  ['NACHWEIS_OIDC_ISSUER', 'http://login.example.com'],
  ['NACHWEIS_PUBLIC_URL', ''],
])('names %s when it is "%s"', (name, value) => {
  expect(() => configuredProvider({ ...SETTINGS, [name]: value })).toThrow(name);
});
