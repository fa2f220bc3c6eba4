import { expect, it } from 'vitest';
import { selectDeliveries } from '@/db/queries/deliveries';
import { DAY_MS } from '@/lib/base/time';
import { forgetDueRequesters } from '@/lib/erasure/requesters';
import { warnOfDeadlines } from '@/lib/notifications/deadlines';
import { dataset, event, minute, WAREHOUSE } from '@/lib/testing/events';
import { everyRead } from '@/lib/testing/every-read';
import { allTextOf, everyExport, exported } from '@/lib/testing/exports';
import { installation, travelTo } from '@/lib/testing/installation';
import { completeAndApprove } from '@/lib/testing/register';

const OUTSIDE = 'sftp://partner';

it.each([
  ['breach', '2026-03-27T18:30:00+01:00', '2026-03-30T17:30:00Z'],
  ['access', '2026-03-31T10:00:00Z', '2026-04-30T10:00:00Z'],
  ['erasure', '2026-01-31', '2026-02-28T00:00:00Z'],
])('a %s of %s is due at %s', async (kind, receivedAt, dueAt) => {
  expect(await installation().api('POST /cases', { kind, receivedAt })).toMatchObject({ status: 'open', dueAt });
});

it('a request is extended once, within its first month, and its last day is not late', async () => {
  travelTo('2026-02-28T20:00:00Z');
  const { api } = installation();
  const open = (receivedAt) => api('POST /cases', { kind: 'access', receivedAt });
  const extend = ({ id }) => api(`POST /cases/${id}/extend`, { reason: 'Many systems' });
  const [timely, late] = [await open('2026-01-31'), await open('2026-01-27')];
  expect([timely.clock, late.clock]).toEqual(['near', 'overdue']);
  expect((await extend(timely)).dueAt).toBe('2026-04-30T00:00:00Z');
  for (const one of [timely, late]) await expect(extend(one)).rejects.toMatchObject({ status: 409 });
});

it('a breach lists every dataset of the system, what flowed in the period, and what is unknown', async () => {
  const world = installation();
  const { api, send } = world;
  const out = (name) => dataset(name, { namespace: OUTSIDE });
  await send(
    event('COMPLETE', { outputs: [dataset('customers', { columns: 'first_name last_name email' }), 'mystery'] }),
    event('COMPLETE', { job: 'early', run: 2, inputs: ['customers'], outputs: [out('before')] }),
    event('FAIL', { job: 'late', run: 3, at: 60, inputs: ['customers'], outputs: [out('during')] }),
  );
  const { id: system } = await api('POST /catalogues/system', { name: 'Warehouse', patterns: [WAREHOUSE] });
  const clients = [{ name: 'Kunde AG', contact: 'dpo@example.com', processing: 'Hosting' }];
  await api('POST /activities', { name: 'Hosting', role: 'processor', clients, systems: [{ system }] });
  const former = await api('POST /activities', { name: 'Raffle', systems: [{ system }] });
  await api(`POST /activities/${former.id}/retire`, { reason: 'Over' });
  const breach = await api('POST /cases', {
    kind: 'breach',
    receivedAt: minute(90),
    from: minute(30),
    systems: [system],
  });
  expect(breach).toMatchObject({
    datasets: [
      { name: 'customers', categories: ['contact', 'name'] },
      { name: 'mystery', categories: [] },
    ],
    facts: { data: [{ text: 'Contact details', source: 'suggested' }, { source: 'suggested' }] },
    flows: [{ direction: 'out', to: { name: 'during' } }],
    checklist: [{ about: 'client', title: 'Kunde AG' }],
  });
  expect(breach.unknown[0]).toContain('mystery');

  const patch = (change) => api(`PATCH /cases/${breach.id}`, change);
  await expect(patch({ risk: 'high', authorityDecision: 'no-notice', decisionReason: 'x' })).rejects.toThrow(/unless/);
  await expect(patch({ authorityDecision: 'notify' })).rejects.toThrow(/reason/);
  await expect(patch({ notifiedAt: minute(90 + 73 * 60) })).rejects.toThrow(/delay/);
  await expect(patch({ systems: ['Warehose'] })).rejects.toThrow(/Warehose/);
  await send(event('COMPLETE', { run: 4, outputs: ['later'] }));
  expect(await patch({ people: 1200, notifiedAt: minute(200) })).toMatchObject({
    clock: 'stopped',
    datasets: { length: 3 },
  });
  expect((await api(`GET /cases/${breach.id}?asOf=${breach.history[0].at}`)).datasets).toEqual(breach.datasets);
  for (const request of [{ document: 'breach-register' }, { document: 'case', caseId: breach.id, letter: 'authority' }])
    expect(String(await exported(world, { ...request, format: 'json' }))).toMatch(/^(?=.*1,200)(?=.*Contact details)/s);
  expect(String(await exported(world, { document: 'case', caseId: breach.id, format: 'json' }))).toContain(
    'Raffle (Retired)',
  );
});

it('an access request answers from the approved record, the draft and the datasets', async () => {
  const world = installation();
  const { api, send } = world;
  const { id } = await api('POST /activities', {
    name: 'Payroll',
    specialCategories: [{ special: 'health' }],
    criminalData: [{ description: 'Records' }],
    systems: [{ system: 'paper' }],
  });
  await completeAndApprove(api, id);
  await api(`PATCH /activities/${id}`, { subjects: [{ subject: 'customer' }], specialCategories: [] });
  const staff = dataset('staff', { tags: 'subject_type=employee owner=hr-team', columns: 'email amount' });
  await send(event('COMPLETE', { inputs: [staff], outputs: ['copy', dataset('sums', { tags: 'subject_type=none' })] }));
  await send(event('COMPLETE', { job: 'other', run: 2, inputs: ['unplaced'] }));
  expect(await api('GET /answers/subjects?subject=employee')).toMatchObject([
    { specialCategories: [expect.stringContaining('Health')], criminalData: ['Records'] },
  ]);
  const request = await api('POST /cases', { kind: 'access', receivedAt: minute(0), subject: 'employee' });
  expect(request).toMatchObject({
    datasets: [{ name: 'copy' }, { name: 'staff', owner: 'hr-team', identifiers: ['email'] }],
    unplaced: [{ name: 'unplaced' }],
    checklist: [{ id: 'system:paper', state: 'waiting' }],
  });
  const letter = String(
    await exported(world, { document: 'case', caseId: request.id, letter: 'people', format: 'json' }),
  );
  expect(letter).toMatch(/Paying wages.*Pay data.*Health.*10 years.*2 datasets.*complain/s);
});

async function confidential() {
  const world = installation();
  const { api, person } = world;
  await api('POST /channels', { name: 'All', type: 'webhook', url: 'http://127.0.0.1:9/', minSeverity: 'low' });
  const member = await person('engineer');
  const values = {
    kind: 'access',
    receivedAt: '2026-01-05',
    requester: 'Erika Özdemir',
    description: 'Frau Özdemir rang',
  };
  const { id } = await api('POST /cases', { ...values, memberIds: [member.id] });
  await member(`POST /cases/${id}/files`, { fileName: 'özdemir.txt', content: btoa('A letter') });
  const { checklist } = await member(`POST /cases/${id}/tasks`, { title: 'Call Özdemir' });
  await member(`POST /cases/${id}/marks`, { ids: [checklist[0].id], state: 'confirmed', note: 'Özdemir called' });
  const files = await everyExport(
    world,
    api,
    [{ letter: 'people' }, {}].map((one) => ({ ...one, document: 'case', caseId: id, format: 'json' })),
  );
  const holding = async (reader) => {
    const answers = await Promise.all(
      [...(await everyRead(api)).values()].flat().map((read) => reader(read).catch(() => '')),
    );
    return answers.filter((one) => /zdemir|A letter/.test(Buffer.isBuffer(one) ? allTextOf(one) : JSON.stringify(one)))
      .length;
  };
  return { ...world, id, member, files, holding };
}

it('only the DPO and those on a case learn anything of it, and its deadline is told once', async () => {
  const { member, person, holding, store, id } = await confidential();
  expect(await holding(member)).toBe(3);
  for (const role of ['auditor', 'council', 'management', 'owner']) {
    const other = await person(role);
    expect(await holding(other), role).toBe(0);
    if (role !== 'owner') expect(await other('GET /exports')).toEqual([]);
    await expect(other('POST /exports', { document: 'case', caseId: id, format: 'pdf' })).rejects.toMatchObject({
      status: 403,
    });
    await expect(other(`POST /cases/${id}/tasks`, { title: 'x' })).rejects.toMatchObject({ status: 404 });
  }
  await warnOfDeadlines(store);
  await warnOfDeadlines(store);
  expect(await selectDeliveries(store)).toMatchObject([
    { notice: { title: expect.stringMatching(/^Nachweis: case \S+ was due on 5 Feb 2026$/) } },
  ]);
});

it('the requester is erased when the case’s retention ends, and its proof still holds', async () => {
  const { api, id, store, holding, files } = await confidential();
  await expect(api(`POST /cases/${id}/forget`)).rejects.toMatchObject({ status: 409 });
  await api(`POST /cases/${id}/close`, { reason: 'Sent to Özdemir' });
  await forgetDueRequesters(store);
  expect(await holding(api)).toBeGreaterThan(3);
  travelTo(Date.now() + 4 * 366 * DAY_MS);
  await forgetDueRequesters(store);
  expect(await holding(api)).toBe(0);
  expect(await api('POST /erasures/search', { text: 'Özdemir' })).toMatchObject({ auditEvents: [], exports: [] });
  expect(await api('POST /verifications', { content: files[1].toString('base64') })).toMatchObject({ verified: true });
});

it('an open case follows later tags, ties and records, and a closed one keeps the activities that it had', async () => {
  travelTo(minute(10));
  const { api, send } = installation();
  await send(event('COMPLETE', { purpose: 'billing', inputs: ['people'], outputs: ['copy'] }));
  const open = () => api('POST /cases', { kind: 'access', subject: 'customer', receivedAt: minute(1) });
  const seen = async ({ id }) => {
    const { datasets, unplaced, activities } = await api(`GET /cases/${id}`);
    return [datasets, unplaced, activities].map((list) => list.map(({ name }) => name).join());
  };
  const [running, closed] = [await open(), await open()];
  expect(await seen(running)).toEqual(['', 'copy,people', '']);
  await send(
    event('COMPLETE', {
      job: 'load',
      run: 2,
      outputs: [dataset('people', { tags: 'subject_type=customer' }), dataset('other', { namespace: OUTSIDE })],
    }),
  );
  await api(`POST /cases/${closed.id}/close`, { reason: 'Answered' });
  expect(await seen(running)).toEqual(['copy,people', 'other', 'billing']);

  travelTo(minute(20));
  const { id: system } = await api('POST /catalogues/system', { name: 'Partner', patterns: [OUTSIDE] });
  await api('POST /activities', { name: 'support', subjects: [{ subject: 'customer' }], systems: [{ system }] });
  expect(await seen(running)).toEqual(['copy,people,other', '', 'billing,support']);
  expect(await seen(closed)).toEqual(['copy,people', 'other', 'billing']);
});
