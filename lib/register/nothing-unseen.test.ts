import { expect, it } from 'vitest';
import { dataset, event, minute } from '@/lib/testing/events';
import { exported } from '@/lib/testing/exports';
import { installation, travelTo } from '@/lib/testing/installation';

const pending = async (api, rule) =>
  (await api(`GET /findings?rule=${rule}&status=pending`)).map(({ subject }) => subject.job.name).sort();
const task = (job, run, dag) => event('START', { job, run, parent: [dag, 99] });

it('a job that is new to a retired activity, or runs again, is a task and a finding until it is placed', async () => {
  travelTo(minute(10));
  const world = installation();
  const { api, send } = world;
  const [{ activityId }] = await send(
    event('COMPLETE', { job: 'stopped', purpose: 'ads' }),
    event('COMPLETE', { job: 'goes_on', run: 2, purpose: 'ads' }),
  );
  await api('POST /assignment-rules', { namespace: 'shop', name: 'ads_*', activityId });
  await api(`POST /activities/${activityId}/retire`, { reason: 'Over' });
  expect((await api('GET /overview')).needs.running).toEqual([]);

  travelTo(minute(30));
  await send(
    event('COMPLETE', { job: 'goes_on', run: 3, at: 20, purpose: 'ads' }),
    event('COMPLETE', { job: 'by_purpose', run: 4, purpose: 'ads' }),
    event('COMPLETE', { job: 'ads_by_rule', run: 5 }),
  );
  expect(await pending(api, 'retired-still-running')).toEqual(['ads_by_rule', 'by_purpose', 'goes_on']);
  expect((await api('GET /overview')).needs.running).toMatchObject([{ id: activityId }]);
  const { scope } = JSON.parse(await exported(world, { format: 'json' }));
  expect(scope.jobsSinceRetirement).toBe(3);

  const [first] = (await api(`GET /activities/${activityId}`)).jobsSinceRetirement;
  await api('POST /assignments', { jobIds: [first.id], newActivity: 'Advertising' });
  expect(await pending(api, 'retired-still-running')).toEqual(['by_purpose', 'goes_on']);
  await api(`POST /activities/${activityId}/redraft`);
  await api(`POST /activities/${activityId}/retire`, { reason: 'Now it is over' });
  expect(await pending(api, 'retired-still-running')).toEqual([]);
});

it('the purpose of a merged activity leads to the merged one, even if no job reported it at the time', async () => {
  const { api, send } = installation();
  const flow = { name: 'sync', from: 's3://a/b', to: 's3://a/c' };
  for (const purpose of ['ads', 'mail']) await api('POST /declarations/flows', { ...flow, purpose });
  const [ads, mail] = await api('GET /activities');
  await api(`POST /activities/${mail.id}/merge`, { otherId: ads.id });
  expect(await send(event('START', { purpose: 'ads' }))).toMatchObject([{ activityId: mail.id }]);
});

it.each([
  ['a DAG', [event('START', { job: 'dag', run: 99 }), task('dag.a', 1, 'dag')], 'dag', true],
  ['a DAG that reports only its tasks', [task('dag.load_a', 1, 'dag'), task('dag.lift', 2, 'dag')], 'dag.*', true],
  ['one job', [event('START', { job: 'dag' })], 'dag', true],
  ['a prefix', [event('START', { job: 'ops_cpu' }), event('START', { job: 'ops_cache', run: 2 })], 'ops_*', true],
  ['unrelated jobs', [event('START', { job: 'disk' }), event('START', { job: 'dust', run: 2 })], '*', false],
])('the rule proposed for %s', async (_, events, name, exact) => {
  const { api, send } = installation();
  await send(...events);
  const [group] = await api('GET /inbox');
  expect(group).toMatchObject({ pattern: { namespace: 'shop', name }, exact });
  if (!exact) return;
  await api('POST /assignment-rules', { ...group.pattern, reason: 'Machines' });
  await send(event('START', { job: 'dag_hr_payroll', run: 7 }));
  expect(await pending(api, 'job-unassigned')).toEqual(['dag_hr_payroll']);
});

it('a DAG and jobs that only begin with its name are separate groups', async () => {
  const { api, send } = installation();
  await send(
    event('START', { job: 'dag', run: 99 }),
    task('dag.a', 1, 'dag'),
    event('START', { job: 'dag_hr', run: 2 }),
  );
  expect((await api('GET /inbox')).map(({ pattern }) => pattern.name)).toEqual(['dag', 'dag_hr']);
});

it('a filtered group holds only the jobs that fit', async () => {
  const { api, send } = installation();
  await send(task('dag.metrics', 1, 'dag'), task('dag.payroll', 2, 'dag'));
  expect(await api('GET /inbox?q=METRICS')).toMatchObject([
    { jobs: [{ name: 'dag.metrics' }], pattern: { name: 'dag.metrics' } },
  ]);
});

it('a job that is ruled out ranks by the data that it is later found to touch', async () => {
  const { api, send } = installation();
  await api('POST /assignment-rules', { namespace: 'shop', name: 'dag*', reason: 'Machines' });
  await send(event('COMPLETE', { job: 'dag_hr_payroll', inputs: ['staff'] }));
  expect(await pending(api, 'exclusion-contradicted')).toEqual([]);
  await send({ eventTime: minute(1), dataset: dataset('staff', { tags: 'data_category=health' }) });
  expect(await api('GET /findings?rule=exclusion-contradicted')).toMatchObject([
    {
      severity: 'high',
      headline: expect.stringMatching(/^dag_hr_payroll is ruled out of scope, but touches .*Health/),
    },
  ]);
});
