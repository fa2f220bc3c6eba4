import { expect, it } from 'vitest';
import { installation } from '@/lib/testing/installation';
import { inviteFirstAdmin } from './invitations';
import { holderOf, sessionIdOf, signInWithPassword } from './sessions';

const password = 'correct horse battery';
const tokenOf = (link) => link.split('=')[1];

it('the first admin’s link works once, and the last admin stays', async () => {
  const { api, store } = installation();
  const setup = { token: tokenOf(await inviteFirstAdmin(store)), password, name: 'A', email: 'a@example.com' };
  const { id } = await api('POST /setup', setup);
  await expect(api('POST /setup', { ...setup, email: 'b@example.com' })).rejects.toMatchObject({ status: 403 });
  expect(await inviteFirstAdmin(store)).toBeNull();
  await expect(api(`PATCH /users/${id}`, { disabled: true })).rejects.toThrow(/no admin/);
});

it('a change of roles, and disabling, reach a session that is under way', async () => {
  const { api, store } = installation();
  const { id, link } = await api('POST /users', { name: 'B', email: 'B@example.com', roles: ['dpo'] });
  await api('POST /setup', { token: tokenOf(link), password });
  expect(await signInWithPassword(store, 'b@example.com', 'wrong')).toMatchObject({ cause: 'wrong' });
  const { token } = await signInWithPassword(store, 'b@example.com', password);
  await api(`PATCH /users/${id}`, { roles: ['auditor'] });
  expect((await holderOf(store, sessionIdOf(token))).roles).toEqual(['auditor']);
  await api(`PATCH /users/${id}`, { disabled: true });
  expect(await holderOf(store, sessionIdOf(token))).toBeNull();
});
