import { expect, it } from 'vitest';
import { dataset, event } from '@/lib/testing/events';
import { installation, travelTo } from '@/lib/testing/installation';
import { completeAndApprove } from '@/lib/testing/register';
import { loadCatalogue } from '../catalogues/context';
import { termsIn } from '../record/terms';
import { fromTemplate, listTemplates, templateOf } from './templates';

const scoring = (run, tags) =>
  event('COMPLETE', {
    run,
    at: new Date().toISOString(),
    purpose: 'fraud',
    basis: 'Legitimate_Interests',
    outputs: [dataset('scores', { tags })],
  });

async function approved() {
  travelTo('2026-04-01');
  const world = installation();
  const [{ id: eventId, activityId: id }] = await world.send(
    scoring(1, 'subject_type=customer data_category=score retention=2y'),
  );
  return { ...world, id, eventId, activity: await completeAndApprove(world.api, id) };
}

it('a purpose makes an activity whose values name their events', async () => {
  const { activity, eventId } = await approved();
  expect(activity).toMatchObject({
    purposes: [{ purpose: 'fraud', legalBasis: 'legitimate-interest' }],
    data: [{ category: 'score', subjects: ['customer'] }],
    retention: [{ period: 'P2Y' }],
    missing: [],
  });
  expect(activity.origins).toMatchObject({
    'data/score': { kind: 'evidenced', events: [eventId] },
    transfers: { kind: 'declared', by: 'Admin' },
  });
});

it('"nobody said" is missing and blocks approval; "none" is an answer', async () => {
  const { api } = installation();
  const { id, missing } = await api('POST /activities', { name: 'Paper files' });
  expect(missing).toEqual([
    'controller',
    'purposes',
    'subjects',
    'data',
    'specialCategories',
    'recipients',
    'transfers',
    'retention',
    'measures',
  ]);
  expect((await api(`PATCH /activities/${id}`, { transfers: [] })).missing).not.toContain('transfers');
  await expect(api(`POST /activities/${id}/approve`)).rejects.toThrow(/purposes/);
  expect((await api(`PATCH /activities/${id}`, { role: 'processor' })).missing).toEqual([
    'controller',
    'clients',
    'measures',
  ]);
});

it('new evidence stands beside an approved version, which never changes', async () => {
  const { api, send, id } = await approved();
  const first = await api(`GET /activities/${id}/versions/1`);
  travelTo('2026-05-01');
  await send(scoring(2, 'subject_type=customer data_category=score,bank'));
  await api('PUT /entities/main', { name: 'Renamed AG', address: 'Elsewhere 2' });
  expect(await api(`GET /activities/${id}`)).toMatchObject({
    status: 'approved',
    data: [{ category: 'score' }],
    differences: [{ entry: { category: 'bank' } }],
  });

  expect(await api(`POST /activities/${id}/evidence`, { decision: 'take' })).toMatchObject({
    status: 'draft',
    version: 2,
    differences: [],
  });
  await api(`POST /activities/${id}/approve`);
  expect(await api(`GET /activities/${id}/versions/1`)).toEqual(first);
  expect(await api(`GET /activities/${id}?asOf=2026-04-15`)).toMatchObject({ version: 1, differences: [] });
  const [{ changes }] = await api('GET /register/changes?from=2026-04-15');
  expect(changes.map(({ field }) => field)).toEqual(['controller', 'data']);
  expect(await api('GET /activities?asOf=2026-01-01')).toEqual([]);
});

it('an owner edits and submits only their own, and two people can be demanded', async () => {
  const { api, person, id } = await approved();
  const owner = await person('owner');
  const dpo = await person('dpo');
  await expect(owner(`PATCH /activities/${id}`, { notes: 'x' })).rejects.toMatchObject({ status: 403 });
  await api(`PATCH /activities/${id}`, { ownerId: owner.id });
  await api('PATCH /register/settings', { twoPeople: true });
  await dpo(`POST /activities/${id}/submit`);
  await expect(dpo(`POST /activities/${id}/approve`)).rejects.toThrow(/Two people/);
  await owner(`PATCH /activities/${id}`, { notes: 'x' });
  await owner(`POST /activities/${id}/submit`);
  expect((await dpo(`POST /activities/${id}/approve`)).approved).toMatchObject({
    version: 2,
    by: 'dpo',
    submittedBy: 'owner',
  });
  expect(await dpo(`POST /activities/${id}/retire`, { reason: 'Ended' })).toMatchObject({ status: 'retired' });
});

it('the second of two editors is told', async () => {
  const {
    api,
    id,
    activity: { revision },
  } = await approved();
  await api(`PATCH /activities/${id}`, { notes: 'mine', revision });
  await expect(api(`PATCH /activities/${id}`, { notes: 'theirs', revision })).rejects.toMatchObject({ status: 409 });
  expect(await api(`POST /activities/${id}/discard`)).toMatchObject({ status: 'approved', notes: null });
});

it('a job that changes its purpose keeps its earlier runs under the earlier one', async () => {
  const { api, send } = installation();
  await send(event('COMPLETE', { purpose: 'old' }), event('COMPLETE', { run: 2, at: 1, purpose: 'new' }));
  expect((await api('GET /activities')).map(({ name, jobs }) => [name, jobs.length])).toEqual([
    ['new', 1],
    ['old', 1],
  ]);
});

it.each([
  ['Japan', 'adequacy', '2026-04-01', []],
  ['Brasilien', 'adequacy', '2026-01-25', ['transfer-inadequate']],
  ['Brasilien', 'adequacy', '2026-01-26', []],
  ['USA', 'adequacy', '2026-04-01', ['transfer-inadequate']],
  ['USA', 'data-privacy-framework', '2026-04-01', []],
  ['India', null, '2026-04-01', ['transfer-unprotected']],
])('a transfer to %s under %s on %s', async (country, mechanism, date, gaps) => {
  travelTo(date);
  const activity = await installation().api('POST /activities', { name: 'x', transfers: [{ country, mechanism }] });
  expect(activity.gaps.map(({ code }) => code)).toEqual(gaps);
});

it.each(['en', 'de'])('every template in %s makes a draft from the starter lists', async (language) => {
  const { api, store } = installation();
  const catalogue = await loadCatalogue(store);
  expect(listTemplates(language).length).toBeGreaterThanOrEqual(15);
  for (const { id } of listTemplates(language)) {
    const activity = await api('POST /activities', fromTemplate(templateOf(id), language));
    expect(termsIn(activity).filter(({ kind, term }) => kind !== 'retention' && !catalogue.find(kind, term))).toEqual(
      [],
    );
  }
});
