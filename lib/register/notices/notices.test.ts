import { expect, it } from 'vitest';
import { dataset, event } from '@/lib/testing/events';
import { exported } from '@/lib/testing/exports';
import { installation } from '@/lib/testing/installation';
import { CONTROLLER, completeAndApprove } from '@/lib/testing/register';

async function published() {
  const world = installation();
  const { api, send } = world;
  const run = (number, purpose, tags) =>
    send(event('COMPLETE', { job: purpose, run: number, purpose, outputs: [dataset(`set${number}`, { tags })] }));
  const [{ activityId: id }] = await run(1, 'care', 'subject_type=customer data_category=contact');
  await api(`PATCH /activities/${id}`, {
    name: '<b>Care</b> [x](y)',
    purposes: [{ purpose: 'care', legalBasis: 'consent' }],
    data: [
      { category: 'contact', subjects: ['customer'] },
      { category: 'salary', subjects: ['employee'] },
    ],
    recipients: [{ recipient: 'hr', detail: 'Internal remark' }],
    notes: 'Internal remark',
    source: 'From you',
  });
  await completeAndApprove(api, id);
  await api('POST /notices', { subject: 'Customers' });
  const outdated = async () =>
    (await api('GET /findings?rule=notice-outdated&status=open')).flatMap(({ details }) => details).join(' ');
  const approve = async (change) => {
    await api(`PATCH /activities/${id}`, change);
    await api(`POST /activities/${id}/approve`);
  };
  return { ...world, id, run, outdated, approve };
}

it('tells one group what the approved records say of them, as text, and marks what is missing', async () => {
  const world = await published();
  await world.api(`PATCH /activities/${world.id}`, { source: 'Only a draft' });
  const [html, markdown] = [
    String(await exported(world, { document: 'notice', subject: 'customer', format: 'html' })),
    String(await exported(world, { document: 'notice', subject: 'customer', format: 'markdown' })),
  ];
  for (const text of [html, markdown]) {
    expect(text).toMatch(/Musterland GmbH.*Contact details.*From you.*still missing.*withdraw a consent/s);
    expect(text).not.toMatch(/Pay data|Internal remark|Only a draft|[^\\]<b>/);
  }
  expect(markdown).toContain('\\[x\\](y)');
  expect((await world.api('GET /notices')).find(({ subject }) => subject === 'customer').missing).toEqual([
    expect.stringMatching(/have to provide it; Automated decisions$/),
  ]);
  await expect(
    world.api('POST /exports', { document: 'notice', subject: 'child', format: 'pdf' }),
  ).rejects.toMatchObject({ status: 409 });
});

const MOVES = {
  'How long we keep it': ({ approve }) => approve({ retention: [{ period: '3 years' }] }),
  Controller: ({ api }) => api('PUT /entities/main', { ...CONTROLLER, address: 'Neuer Weg 2' }),
  'Systems report: .*Location data': ({ run }) => run(2, 'care', 'subject_type=customer data_category=location'),
  'Systems report that it has': ({ run }) => run(2, 'raffle', 'subject_type=customer'),
  'approved, and not in the notice': async ({ api }) =>
    completeAndApprove(api, (await api('POST /templates/orders/activities')).id),
  'no longer applies': ({ api, id }) => api(`POST /activities/${id}/retire`, { reason: 'Over' }),
};

it.each(Object.keys(MOVES))('goes out of date: %s', async (what) => {
  const world = await published();
  expect(await world.outdated()).toBe('');
  await MOVES[what](world);
  expect(await world.outdated()).toMatch(new RegExp(what));
});

it('stays current through changes that it does not tell of, and is current again once published anew', async () => {
  const { api, run, approve, outdated } = await published();
  await approve({ notes: 'Other', measures: [{ measure: 'mfa' }] });
  await run(2, 'care', 'subject_type=employee data_category=bank');
  expect(await outdated()).toBe('');
  await approve({ source: 'From a broker' });
  expect(await outdated()).not.toBe('');
  expect((await api('POST /notices', { subject: 'customer' })).published.version).toBe(2);
  expect(await outdated()).toBe('');
});
