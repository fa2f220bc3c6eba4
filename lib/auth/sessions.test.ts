import { TOTP } from 'otpauth';
import { afterEach, expect, it, vi } from 'vitest';
import { COMMAND_LINE } from '@/lib/evidence/audit-events';
import { installation } from '@/lib/testing/installation';
import { addSecondFactor, changePassword } from './account';
import { acceptInvitation, inviteAgain } from './invitations';
import { hashPassword } from './password';
import { offerSecondFactor } from './second-factor';
import { endSession, holderOf, listSessions, sessionIdOf, signInWithPassword, signOutEverywhere } from './sessions';
import { addUser, changeUser } from './users';

const email = 'dpo@example.com';
const password = 'correct horse battery';
const accept = (store, { link }) => acceptInvitation(store, { token: link.split('=')[1], password });
const wait = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);

// Judging and hashing a password take a second, so most tests start from a stored one.
const hash = await hashPassword(password);

async function withDpo() {
  const { store } = installation();
  wait(0);
  const dpo = await store.transaction((tx) => addUser(tx, COMMAND_LINE, { name: 'D', email, roles: ['dpo'] }, hash));
  return { store, dpo };
}

afterEach(() => vi.useRealTimers());

it.each([email, 'nobody@example.com'])(
  'allows five guesses at %s, even at once, then makes them wait',
  async (address) => {
    const { store } = await withDpo();
    const guesses = await Promise.allSettled(
      Array.from({ length: 8 }, () => signInWithPassword(store, address, 'wrong')),
    );
    expect(guesses.map((one) => one.reason?.status ?? one.value.cause)).toEqual([
      ...Array(5).fill('wrong'),
      429,
      429,
      429,
    ]);
    await expect(signInWithPassword(store, address.toUpperCase(), password)).rejects.toMatchObject({ status: 429 });
    wait(31);
    expect('token' in (await signInWithPassword(store, address, password))).toBe(address === email);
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
  expect(await signInWithPassword(store, email, password)).toMatchObject({ cause: 'wrong' });
  expect(await signInWithPassword(store, email, password, code())).toHaveProperty('token');
  expect(await signInWithPassword(store, email, password, code())).toMatchObject({ cause: 'wrong' });
  await accept(store, await inviteAgain(store, COMMAND_LINE, dpo.id));
  expect(await signInWithPassword(store, email, password)).toHaveProperty('token');
});

it('people see and end their own sessions, and only those', async () => {
  const { store, dpo } = await withDpo();
  const { token: first } = await signInWithPassword(store, email, password, '', 'one');
  const { token: second } = await signInWithPassword(store, email, password);
  const one = await holderOf(store, sessionIdOf(first));
  const other = await holderOf(store, sessionIdOf(second));
  expect((await listSessions(store, one)).filter(({ current }) => current)).toMatchObject([{ browser: 'one' }]);
  await expect(endSession(store, { id: 'stranger' }, one.sessionId)).rejects.toMatchObject({ status: 404 });
  await endSession(store, other, one.sessionId);
  expect([await holderOf(store, sessionIdOf(first)), await holderOf(store, sessionIdOf(second))]).toMatchObject([
    null,
    { id: dpo.id },
  ]);
});

it.each([
  ['a new password', (store, dpo) => changePassword(store, dpo, { password, newPassword: 'another long password' })],
  ['a reset', async (store, dpo) => accept(store, await inviteAgain(store, COMMAND_LINE, dpo.id))],
  ['an admin’s word', (store, dpo) => signOutEverywhere(store, COMMAND_LINE, dpo.id)],
  ['an idle hour', () => wait(3601)],
  [
    'a second factor set up elsewhere',
    (store, dpo, { secret } = offerSecondFactor(email)) =>
      addSecondFactor(store, dpo, { password, secret, code: new TOTP({ secret }).generate() }),
  ],
  [
    'being disabled, even if enabled again',
    async (store, dpo) => {
      for (const disabled of [true, false]) await changeUser(store, COMMAND_LINE, dpo.id, { disabled });
    },
  ],
])('a session ends after %s', async (_, end) => {
  const { store, dpo } = await withDpo();
  const { token } = await signInWithPassword(store, email, password);
  expect(await holderOf(store, sessionIdOf(token))).not.toBeNull();
  await end(store, dpo);
  expect(await holderOf(store, sessionIdOf(token))).toBeNull();
});

it('a session in use lasts twelve hours', async () => {
  const { store } = await withDpo();
  const { token } = await signInWithPassword(store, email, password);
  let halfHours = 0;
  for (; halfHours < 30 && (await holderOf(store, sessionIdOf(token))); halfHours++) wait(1800);
  expect(halfHours).toBe(24);
});

it.each(['password1234', 'qwertzuiopasdf', 'aaaaaaaaaaaaaaaa', 'Nachweis2026', 'dpo@example.com'])(
  'refuses the password %s',
  async (newPassword) => {
    const { store, dpo } = await withDpo();
    await expect(changePassword(store, dpo, { password, newPassword })).rejects.toThrow(/too easy/);
  },
);

it('tells only the log which part was wrong, and that an account is disabled only to its owner', async () => {
  const { store, dpo } = await withDpo();
  const { secret } = offerSecondFactor(email);
  await addSecondFactor(store, dpo, { password, secret, code: new TOTP({ secret }).generate() });
  await changeUser(store, COMMAND_LINE, dpo.id, { disabled: true });
  wait(30);
  expect([
    await signInWithPassword(store, email, 'wrong'),
    await signInWithPassword(store, email, password),
    await signInWithPassword(store, email, password, new TOTP({ secret }).generate()),
  ]).toEqual([
    { cause: 'wrong', who: dpo.id, detail: expect.stringContaining('password') },
    { cause: 'wrong', who: dpo.id, detail: expect.stringContaining('code') },
    { cause: 'disabled', who: dpo.id },
  ]);
});
