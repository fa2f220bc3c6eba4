import { expect, it } from 'vitest';
import { installation } from '@/lib/testing/installation';

const oauth = { tokenUrl: 'https://login.example.com/tenant/token', clientId: 'app', scope: 'mail' };
const server = { host: 'smtp.example.com', port: 587, security: 'starttls', from: 'a@example.com' };
const at = (tokenUrl) => ({ oauth: { ...oauth, tokenUrl } });

it('refuses settings that would expose a secret, or could never work', async () => {
  const { api } = installation();
  const save = (values) => api('PUT /mail-server', { ...server, oauth, ...values });
  await expect(save({})).rejects.toThrow(/^password/);
  await save({ password: 'secret' });
  for (const [values, reason] of [
    [{ security: 'none' }, /needs STARTTLS/],
    [{ host: 'me:hunter2@smtp.example.com' }, /without credentials/],
    [at('http://login.example.com/token'), /https address/],
    [at('https://login.example.com/{tenant}/token'), /tenant’s ID/],
    [at('https://me:hunter2@login.example.com/token'), /Leave credentials out/],
    [at('https://other.example.com/token'), /would now be sent to/],
    [{ host: 'other.example.com' }, /would now be sent to/],
    [{ oauth: null, username: 'a' }, /would now be sent to/],
  ])
    await expect(save(values)).rejects.toThrow(reason);
});
