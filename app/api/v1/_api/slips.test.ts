import { expect, it } from 'vitest';
import { addUser } from '@/lib/auth/users';
import { COMMAND_LINE } from '@/lib/evidence/audit-events';
import { findColumns } from '@/lib/lineage/column-search';
import { dataset, event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { completeAndApprove } from '@/lib/testing/register';

it('refuses a second activity of one name, unless it is another entity’s or the first has ended', async () => {
  const { api } = installation();
  await api('POST /entities', { name: 'Main' });
  const other = await api('POST /entities', { name: 'Other' });
  const { id } = await api('POST /activities', { name: 'Payroll' });
  const second = await api('POST /activities', { name: 'Wages' });
  await expect(api('POST /activities', { name: 'payroll' })).rejects.toThrow(/exists already/);
  await expect(api(`PATCH /activities/${second.id}`, { name: 'Payroll' })).rejects.toThrow(/exists already/);
  await api('POST /activities', { name: 'Payroll', entityId: other.id });
  await api(`POST /activities/${id}/retire`, { reason: 'Ended' });
  expect(await api(`PATCH /activities/${second.id}`, { name: 'Payroll' })).toMatchObject({ name: 'Payroll' });
});

it('refuses what is no address, a join of two unknown namespaces, and a last day for the only admin', async () => {
  const { api, store } = installation();
  await expect(api('POST /entities', { name: 'Main', email: 'keine mail' })).rejects.toThrow(/email/);
  const join = { from: { namespace: 's3://lak' }, to: { namespace: 's3://lkae' } };
  await expect(api('POST /lineage/joins', join)).rejects.toThrow(/No event has named/);
  const admin = (email) =>
    store.transaction((tx) => addUser(tx, COMMAND_LINE, { name: 'A', email, roles: ['admin'] }, 'hash'));
  const { id } = await admin('a@example.com');
  await expect(api(`PATCH /users/${id}`, { expiresOn: '2100-01-01' })).rejects.toThrow(/no admin/);
  await admin('b@example.com');
  expect(await api(`PATCH /users/${id}`, { expiresOn: '2100-01-01' })).toMatchObject({ expiresOn: '2100-01-01' });
});

it('an approved activity with a new draft is among the approved', async () => {
  const { api } = installation();
  const { id } = await api('POST /activities', { name: 'Payroll' });
  await completeAndApprove(api, id);
  await api(`PATCH /activities/${id}`, { notes: 'New' });
  for (const query of ['status=approved', 'status=draft', 'status=approved&asOf=2100-01-01'])
    expect(await api(`GET /activities?${query}`), query).toMatchObject([{ id }]);
});

it('finds a dataset as pages print it, and a column by its name and not by its description', async () => {
  const { api, send, store } = installation();
  const schema = { fields: [{ name: 'Birth_Date' }, { name: 'day', description: 'of birth' }] };
  await send(event('COMPLETE', { outputs: [dataset('raw/customers', { namespace: 's3://lake', schema })] }));
  expect([await api('GET /datasets?q=s3://lake/raw/customers'), await findColumns(store, 'birth')]).toMatchObject([
    [{ name: 'raw/customers' }],
    [{ column: 'Birth_Date' }],
  ]);
});
