import { expect, it } from 'vitest';
import { DAY_MS, isoDate } from '@/lib/base/time';
import { translators } from '@/lib/language/translate';
import { mailsOf, remind } from '@/lib/notifications/questionnaires';
import { catchUp } from '@/lib/projections/projector';
import { dataset, event } from '@/lib/testing/events';
import { installation, travelTo } from '@/lib/testing/installation';
import { completeAndApprove } from '@/lib/testing/register';
import { openQuestionnaire } from './answer';

const tokenIn = ({ url }) => new URL(url).searchParams.get('token');

async function asked(values = {}) {
  const world = installation();
  const { api, send, store } = world;
  const [{ activityId: id }] = await send(
    event('COMPLETE', {
      purpose: 'care',
      outputs: [dataset('calls', { tags: 'subject_type=customer data_category=contact' })],
    }),
  );
  const transfers = [{ country: 'US', mechanism: 'standard-clauses', detail: 'Hosting' }];
  await api(`PATCH /activities/${id}`, {
    notes: 'For the DPO alone',
    reviewOn: '2020-01-01',
    reviewInterval: 'P6M',
    transfers,
    ...values,
  });
  await completeAndApprove(api, id);
  const link = await api(`POST /activities/${id}/questionnaires`, { email: 'head@example.com' });
  const token = tokenIn(link);
  return {
    ...world,
    id,
    link,
    get: () => api(`GET /activities/${id}`),
    answer: (body) => api('POST /questionnaires/answers', { token, ...body }),
    open: async (own = token) => {
      await catchUp(store);
      return openQuestionnaire(store, own, translators.en);
    },
  };
}

it('"still correct" is logged, moves the review date by the interval, and makes no draft', async () => {
  travelTo('2031-08-31T10:00Z');
  const { api, id, get, answer } = await asked();
  const version = await api(`GET /activities/${id}/versions/1`);
  expect(await answer({ by: 'Kim' })).toEqual({ changed: false, reviewOn: '2032-02-29' });
  expect(await get()).toMatchObject({ status: 'approved', version: 1, reviewOn: '2032-02-29' });
  expect((await api(`GET /activities/${id}/history`))[0]).toMatchObject({
    action: 'activity.confirm',
    by: 'Kim (Link: head@example.com)',
  });
  expect(await api(`GET /activities/${id}/versions/1`)).toEqual(version);
  await api(`PATCH /activities/${id}`, { department: 'Sales' });
  expect(await api(`POST /activities/${id}/discard`)).toMatchObject({ reviewOn: '2032-02-29' });
  expect(await api('GET /questionnaires')).toMatchObject([{ status: 'confirmed' }]);
});

it('changes arrive as a draft under the name of whoever answered, and keep what the form did not ask', async () => {
  const { get, answer } = await asked();
  await answer({
    by: 'Kim',
    comment: 'New tool',
    answers: { transfers: ['United States', 'India', 'France'], measures: ['backup'], retention: null },
  });
  const activity = await get();
  expect(activity).toMatchObject({
    status: 'draft',
    approved: { version: 1 },
    transfers: [{ country: 'US', mechanism: 'standard-clauses', detail: 'Hosting' }, { country: 'IN' }],
    measures: [{ measure: 'Backup' }],
    retention: [{ period: 'P10Y' }],
    notes: 'For the DPO alone\nKim (Link: head@example.com): New tool',
  });
  expect([activity.origins['transfers/US/'].by, activity.origins['transfers/IN/'].by]).toEqual([
    'Admin',
    'Kim (Link: head@example.com)',
  ]);
});

it('shows what the pipelines did since, and nothing of notes, jobs or connection strings', async () => {
  const { send, get, answer, open } = await asked();
  const { digest: stale } = (await open()).questions;
  await send(
    event('COMPLETE', { run: 2, purpose: 'care', outputs: [dataset('more', { tags: 'data_category=bank,location' })] }),
  );
  const shown = await open();
  expect(shown.questions.lists.find(({ question }) => question === 'data').items).toEqual([
    { label: 'Contact details', reported: false },
    { label: 'Bank and card details', reported: true },
    { label: 'Location data', reported: true },
  ]);
  expect(JSON.stringify(shown)).not.toMatch(/DPO alone|:\/\/|calls|Hosting/);
  await expect(answer({ seen: stale })).rejects.toMatchObject({ status: 409 });
  await answer({
    seen: shown.questions.digest,
    answers: { data: ['Contact details', 'Location data'], systems: ['Paper files'] },
  });
  expect(await get()).toMatchObject({
    data: [{ category: 'contact' }, { category: 'location' }],
    setAside: [{ entry: { category: 'bank' } }],
    systems: [{}, { system: 'paper' }],
  });
});

it('a link ends when it is revoked or expires, and its id is no token', async () => {
  const { api, id, link, answer, open } = await asked();
  const other = await api(`POST /activities/${id}/questionnaires`, { expiresOn: isoDate(Date.now()) });
  expect([await open(link.id), await open(`${link.id}-${tokenIn(other).slice(17)}`)]).toEqual([null, null]);
  expect(JSON.stringify(await api('GET /log/acts'))).not.toContain(tokenIn(link));
  await api(`DELETE /questionnaires/${link.id}`);
  await expect(answer({})).rejects.toMatchObject({ status: 403 });
  expect(await open(tokenIn(other))).not.toBeNull();
  travelTo(Date.now() + DAY_MS);
  expect([await open(), await open(tokenIn(other))]).toEqual([null, null]);
});

it('a link for new activities makes a draft of each answer', async () => {
  const { api } = installation();
  const token = tokenIn(await api('POST /questionnaires'));
  await api('POST /questionnaires/answers', {
    token,
    by: 'Kim',
    answers: { name: 'Raffle', subjects: ['Kunden'], specialCategories: ['Health data'], transfers: [] },
  });
  expect(await api('GET /activities')).toMatchObject([
    {
      name: 'Raffle',
      status: 'draft',
      subjects: [{ subject: 'customer' }],
      specialCategories: [{ special: 'health' }],
      transfers: [],
      data: null,
      origins: { name: { by: 'Kim (Link)' } },
    },
  ]);
});

it('a round goes to owners and contacts, who are reminded each week until they answer', async () => {
  const { api, store, person } = installation();
  await api('PUT /mail-server', { host: '127.0.0.1', port: 1, security: 'none', from: 'dpo@example.com' });
  const values = [{ ownerId: (await person('owner')).id }, { contact: 'Kim, kim@example.com' }, {}];
  const activityIds = [];
  for (const one of values)
    activityIds.push((await api('POST /activities', { name: `A${activityIds.length}`, ...one })).id);
  const { items } = await api('POST /questionnaires/rounds', {
    name: 'Spring',
    activityIds,
    expiresOn: isoDate(Date.now() + 90 * DAY_MS),
  });
  expect(items.map(({ email }) => email)).toEqual(['owner@example.com', 'kim@example.com', null]);
  const after = async (days) => {
    travelTo(Date.now() + days * DAY_MS);
    await remind(store);
    const mails = await mailsOf(store);
    return items.map(({ id }) => mails.get(id)?.length ?? 0);
  };
  expect([await after(0), await after(6), await after(2)]).toEqual([
    [1, 1, 0],
    [1, 1, 0],
    [2, 2, 0],
  ]);
  await api('POST /questionnaires/answers', { token: tokenIn(items[0]) });
  expect([await after(8), await after(8), await after(8)]).toEqual([
    [2, 3, 0],
    [2, 4, 0],
    [2, 4, 0],
  ]);
});

it('the DPO invites owners alone, who create their own activities and see only their own tasks', async () => {
  const { api, person } = installation();
  const [dpo, owner] = [await person('dpo'), await person('owner')];
  await dpo('POST /users', { name: 'Kim', email: 'kim@example.com', roles: ['owner'] });
  await expect(
    dpo('POST /users', { name: 'Sam', email: 'sam@example.com', roles: ['owner', 'admin'] }),
  ).rejects.toMatchObject({ status: 403 });
  await api('POST /activities', { name: 'Theirs' });
  const { id, ownerId } = await owner('POST /activities', { name: 'Mine' });
  await owner(`POST /activities/${id}/submit`);
  await dpo(`POST /activities/${id}/return`, { reason: 'Too short' });
  expect([ownerId, (await owner('GET /overview')).needs]).toMatchObject([
    owner.id,
    { returned: [{ id }], incomplete: [{ id }] },
  ]);
});

it('management approves, with the DPO’s advice if that was about this text', async () => {
  const { api, person, id } = await asked();
  const [dpo, management] = [await person('dpo'), await person('management')];
  await api('PATCH /register/settings', { managementApproves: true });
  for (const [department, advice] of [
    [undefined, { text: 'No objection', by: 'dpo' }],
    ['Changed after the advice', null],
  ]) {
    await dpo(`POST /activities/${id}/redraft`);
    await dpo(`POST /activities/${id}/advice`, { text: 'No objection' });
    await dpo(`PATCH /activities/${id}`, { department });
    await expect(dpo(`POST /activities/${id}/approve`)).rejects.toMatchObject({ status: 403 });
    expect((await management(`POST /activities/${id}/approve`)).approved).toMatchObject({ by: 'management', advice });
  }
});

it('a remark alone leaves a submission standing', async () => {
  const { api, id, answer, get } = await asked();
  for (const step of ['redraft', 'submit']) await api(`POST /activities/${id}/${step}`);
  await answer({ comment: 'Fine, thanks' });
  expect(await get()).toMatchObject({ status: 'submitted', notes: expect.stringContaining('Fine, thanks') });
});
