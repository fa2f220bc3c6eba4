import { expect, it } from 'vitest';
import { rebuild } from '@/lib/ingest/rebuild';
import { jobIdOf } from '@/lib/lineage/identity';
import { dataset, event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';

const assignments = async (api) =>
  Object.fromEntries((await api('GET /jobs')).map(({ name, placedBy }) => [name, placedBy]));

it('2,000 jobs are a few dozen decisions', async () => {
  const { api, send } = installation();
  await send(
    ...Array.from({ length: 2000 }, (_, run) =>
      event('START', { job: `dag${run % 40}.task${run}`, run, parent: [`dag${run % 40}`, 9000 + (run % 40)] }),
    ),
  );
  const groups = await api('GET /inbox');
  expect(groups).toHaveLength(40);
  expect(await api(`GET /assignment-rules/preview?${new URLSearchParams(groups[1].pattern)}`)).toMatchObject({
    caught: 50,
  });
  await api('POST /assignments', { jobIds: groups[0].jobs.map(({ id }) => id), reason: 'No personal data' });
  expect(await api('GET /overview')).toMatchObject({ unassignedJobs: 1950 });
});

it('a person outranks the facet, the facet a rule, and a rule the parent, for past and future events', async () => {
  const { api, send } = installation();
  await send(
    event('START', { job: 'hr_dag' }),
    event('START', { job: 'hr_stated', run: 2, purpose: 'wages' }),
    event('START', { job: 'other', run: 3 }),
  );
  const rule = await api('POST /assignment-rules', { namespace: 'shop', name: 'HR_*', newActivity: 'HR' });
  await send(
    event('START', { job: 'hr_later', run: 4 }),
    event('START', { job: 'child', run: 5, parent: ['hr_dag', 1] }),
  );
  expect(await assignments(api)).toEqual({
    hr_dag: 'rule',
    hr_stated: 'facet',
    hr_later: 'rule',
    child: 'parent',
    other: null,
  });

  await api('POST /assignments', {
    jobIds: [jobIdOf({ namespace: 'shop', name: 'hr_stated' })],
    activityId: rule.activityId,
  });
  await api(`DELETE /assignment-rules/${rule.id}`);
  expect(await assignments(api)).toEqual({
    hr_dag: null,
    hr_stated: 'person',
    hr_later: null,
    child: null,
    other: null,
  });
});

it('merges, splits and aliases, and a rebuild keeps the result', async () => {
  const { api, send, store } = installation();
  const [a, b] = await send(
    ...['ads', 'mail', 'Ads'].map((purpose, run) => event('START', { job: `job${run}`, run, purpose })),
  );
  const register = async () =>
    (await api('GET /activities')).map(({ purposes, jobs }) => [purposes.map(({ purpose }) => purpose), jobs.length]);
  await api('POST /purpose-aliases', { purpose: 'Ads', activityId: a.activityId, means: 'ads' });
  await api(`POST /activities/${a.activityId}/merge`, { otherId: b.activityId });
  expect(await register()).toEqual([[['ads', 'mail'], 3]]);
  await api(`POST /activities/${a.activityId}/split`, { name: 'Mailing', purposes: ['mail'] });
  await rebuild(store);
  expect(await register()).toEqual([
    [['ads'], 2],
    [['mail'], 1],
  ]);
});

it('suggests from column names and upstream, asks once, and counts nothing until accepted', async () => {
  const { api, send } = installation();
  const [{ activityId }] = await send(
    event('COMPLETE', {
      purpose: 'p',
      inputs: [dataset('a', { columns: 'Geburtsdatum billingEmail ship_date' })],
      outputs: ['b'],
    }),
  );
  const open = async () =>
    (await api('GET /suggestions')).map(({ dataset, category }) => `${dataset.name} ${category}`);
  const [birth, contact] = await api('GET /suggestions');
  expect([await open(), (await api(`GET /activities/${activityId}`)).data]).toEqual([['a birth', 'a contact'], null]);
  await api('POST /suggestions/answers', { ids: [birth.id], accepted: false });
  await api('POST /suggestions/answers', { ids: [contact.id], accepted: true });
  expect([await open(), (await api(`GET /activities/${activityId}`)).data]).toMatchObject([
    ['b contact'],
    [{ category: 'contact' }],
  ]);
});
