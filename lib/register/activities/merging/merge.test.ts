import { expect, it } from 'vitest';
import { dataset, event } from '@/lib/testing/events';
import { exported } from '@/lib/testing/exports';
import { installation } from '@/lib/testing/installation';
import { COMPLETE_RECORD, completeAndApprove } from '@/lib/testing/register';

/** Two approved activities that differ in everything. Each has a job: by its purpose, and by a rule. */
async function pair() {
  const world = installation();
  const { api, send, person } = world;
  const [{ activityId: suppliers }] = await send(
    event('COMPLETE', {
      job: 'pay',
      purpose: 'Buying',
      basis: 'contract',
      outputs: [dataset('t', { tags: 'data_category=bank' })],
    }),
    event('COMPLETE', { job: 'order', run: 2 }),
  );
  await api('POST /assignment-rules', { namespace: 'shop', name: 'order', activityId: suppliers });
  const { id: customers } = await api('POST /activities', { ...COMPLETE_RECORD, name: 'Customers' });
  const describe = async (id, name, subject, subjects, mechanism) => {
    await api(`PATCH /activities/${id}`, {
      name,
      reference: `No. ${name}`,
      description: `About ${name}`,
      department: `Team ${name}`,
      ownerId: (await person('owner', { name: `Owner of ${name}`, email: `${name}@example.com` })).id,
      subjects: [{ subject }],
      data: [{ category: 'contact', subjects }, ...(id === suppliers ? [{ category: 'bank' }] : [])],
      transfers: [{ country: 'US', mechanism }],
      retention: [{ period: '6 years', reason: `Law on ${name}` }],
    });
    return completeAndApprove(api, id);
  };
  const own = await describe(customers, 'Customers', 'customer', [], 'standard-clauses');
  const other = await describe(suppliers, 'Suppliers', 'supplier', ['supplier'], null);
  const merge = (more) => api(`POST /activities/${own.id}/merge`, { otherId: other.id, ...more });
  const inForce = async (edition) =>
    JSON.parse(await exported(world, { format: 'json', edition })).activities.flatMap(({ editions }) =>
      editions.filter(({ status }) => status === 'approved').map(({ record, version }) => `${record.name} ${version}`),
    );
  const register = async () => (await api('GET /activities')).map(({ revision, changedAt, ...rest }) => rest);
  return { ...world, own, other, merge, inForce, register };
}

it('previews without writing, and keeps all that either said', async () => {
  const { api, own, other, merge, register } = await pair();
  const before = await register();
  const preview = await api(`GET /activities/${own.id}/merge?otherId=${other.id}`);
  expect(preview.conflicts.map(({ field }) => field)).toEqual(['name', 'reference', 'department', 'ownerId']);
  expect(preview.changes.find(({ field }) => field === 'retention')).toMatchObject({
    added: ['6 years (Reason: Law on Suppliers)'],
    removed: [],
  });
  expect([preview.jobs, await register()]).toEqual([2, before]);

  await expect(merge({ otherSeen: 'something else' })).rejects.toMatchObject({ status: 409 });
  const merged = await merge({ otherSeen: preview.otherDigest, take: ['department'] });
  expect(merged).toMatchObject({
    reference: 'No. Customers',
    department: 'Team Suppliers',
    description: 'About Customers\n\nAbout Suppliers',
    data: [{ category: 'contact', subjects: ['customer', 'supplier'] }, { category: 'bank' }],
    transfers: [{ mechanism: 'standard-clauses' }, { mechanism: null }],
    retention: [{ reason: 'Law on Customers' }, { reason: 'Law on Suppliers' }],
    gaps: [{ code: 'transfer-unprotected' }],
  });
  expect(merged.notes).toMatch(/Number: No. Suppliers\nDepartment: Team Customers\nOwner: Owner of Suppliers/);
});

it('both approved versions stay in force until the merged one is approved', async () => {
  const { api, own, other, merge, inForce } = await pair();
  await merge();
  for (const edition of ['authority', 'full']) expect(await inForce(edition)).toEqual(['Customers 1', 'Suppliers 1']);
  expect(await api('GET /overview')).toMatchObject({ approved: 2 });
  expect(await api('GET /findings?rule=record-drift')).toEqual([]);
  await expect(api(`PATCH /activities/${other.id}`, { notes: 'Would be lost' })).rejects.toMatchObject({ status: 409 });

  await api(`POST /activities/${own.id}/approve`);
  expect(await inForce('authority')).toEqual(['Customers 2']);
  expect(await api(`GET /activities/${other.id}`)).toMatchObject({ status: 'retired', mergingInto: null });
  await expect(api(`POST /activities/${own.id}/unmerge`)).rejects.toMatchObject({ status: 409 });
});

it('an approval retires what the activity taken in had itself taken in', async () => {
  const { api, own, merge, inForce } = await pair();
  await merge();
  const { id } = await api('POST /activities', { name: 'Partners' });
  await api(`POST /activities/${id}/merge`, { otherId: own.id });
  expect(await inForce('authority')).toEqual(['Customers 1', 'Suppliers 1']);
  await completeAndApprove(api, id);
  expect(await inForce('authority')).toEqual(['Partners 1']);
});

it.each(['unmerge', 'discard'])('%s puts both back, with the other’s draft and jobs', async (step) => {
  const { api, own, other, merge, register } = await pair();
  await api(`PATCH /activities/${other.id}`, { notes: 'Not yet approved' });
  const before = [await register(), await api('GET /jobs'), await api('GET /purposes')];
  await merge({ take: ['name'] });
  await api(`POST /activities/${own.id}/${step}`);
  expect([await register(), await api('GET /jobs'), await api('GET /purposes')]).toEqual(before);
});

it('undoing keeps what was typed after the merge', async () => {
  const { api, own, merge } = await pair();
  const { transfers } = await merge();
  await api(`PATCH /activities/${own.id}`, { department: 'Later', transfers: [...transfers, { country: 'JP' }] });
  expect(await api(`POST /activities/${own.id}/unmerge`)).toMatchObject({
    status: 'draft',
    department: 'Later',
    notes: null,
    data: own.data,
    transfers: [{ country: 'US', mechanism: 'standard-clauses' }, { country: 'JP' }],
  });
});

it('neither retiring the merged draft nor its owner takes the other out of force', async () => {
  const { api, person, own, merge, inForce } = await pair();
  const owner = await person('owner');
  await merge();
  await api(`PATCH /activities/${own.id}`, { ownerId: owner.id });
  await expect(owner(`POST /activities/${own.id}/discard`)).rejects.toMatchObject({ status: 403 });
  await api(`POST /activities/${own.id}/retire`, { reason: 'A mistake' });
  expect(await inForce('authority')).toEqual(['Suppliers 1']);
});

it('two like entries each keep who declared them', async () => {
  const { api, person } = installation();
  const dpo = await person('dpo');
  const { id } = await api('POST /activities', { name: 'A', transfers: [{ country: 'US', detail: 'One' }] });
  const other = await dpo('POST /activities', { name: 'B', transfers: [{ country: 'US', detail: 'Two' }] });
  const { transfers } = await api(`POST /activities/${id}/merge`, { otherId: other.id });
  const { origins } = await api(`PATCH /activities/${id}`, { transfers: transfers.toReversed() });
  expect([origins['transfers/US/'].by, origins['transfers/US/#2'].by]).toEqual(['dpo', 'Admin']);
});
