import { expect, it } from 'vitest';
import { holderOf, sessionIdOf, startSession } from '@/lib/auth/sessions';
import { DAY_MS, isoDate } from '@/lib/base/time';
import { installation, travelTo } from '@/lib/testing/installation';
import { runNextExport } from './run-exports';

it('a link gives one file until its last day, and each download is logged', async () => {
  const { api, store } = installation();
  const { id } = await api('POST /exports', { format: 'json' });
  await runNextExport(store);
  const { link } = await api('POST /download-links', {
    exportId: id,
    recipient: 'Audit firm',
    expiresOn: isoDate(Date.now() + DAY_MS),
  });
  const route = `GET ${link.replace('/api/v1', '')}`;
  expect(JSON.parse(await api(route)).exportId).toBe(id);
  expect((await api('GET /log/acts'))[0]).toMatchObject({ action: 'export.download', actor: { name: 'Audit firm' } });
  travelTo(Date.now() + 2 * DAY_MS);
  await expect(api(route)).rejects.toThrow(/expired/);
});

it('an outside auditor’s account ends on its last day', async () => {
  const { api, store } = installation();
  const { id } = await api('POST /users', {
    name: 'Auditor',
    email: 'a@example.com',
    roles: ['auditor'],
    expiresOn: '2026-04-01',
  });
  travelTo('2026-04-01T23:00:00Z');
  const signedIn = async () => holderOf(store, sessionIdOf(await store.transaction((tx) => startSession(tx, id, ''))));
  expect(await signedIn()).toMatchObject({ id });
  travelTo('2026-04-02');
  expect(await signedIn()).toBeNull();
});
