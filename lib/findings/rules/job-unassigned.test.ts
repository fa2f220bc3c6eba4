import { expect, it } from 'vitest';
import { dataset, event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';

const STAFF = dataset('staff', { columns: 'personalnummer bruttogehalt konfession' });
const JOBS = [
  event('COMPLETE', { job: 'a_metrics', run: 1, outputs: [dataset('cpu', { columns: 'host load' })] }),
  event('COMPLETE', { job: 'b_logs', run: 2 }),
  event('COMPLETE', { job: 'c_copy', run: 3, inputs: [dataset('leads', { tags: 'data_category=contact' })] }),
  event('COMPLETE', { job: 'd_archive', run: 4, inputs: [STAFF] }),
  event('COMPLETE', {
    job: 'e_send',
    run: 5,
    inputs: [STAFF],
    outputs: [dataset('/in.csv', { namespace: 'sftp://bureau' })],
  }),
];
const unassigned = (api) => api('GET /findings?rule=job-unassigned&status=open');

it('ranks jobs by the data that they touch and where they send it, and the grave ones stand alone', async () => {
  const { api, send } = installation();
  await send(...JOBS);
  const findings = await unassigned(api);
  expect(findings.slice(0, 3).map(({ severity, headline }) => `${severity}: ${headline}`)).toEqual([
    'critical: e_send belongs to no activity and probably sends personal data to sftp://bureau (Religious affiliation; Pay data; 1 more)',
    'high: d_archive belongs to no activity and probably touches personal data (Religious affiliation; Pay data; 1 more)',
    'medium: c_copy belongs to no activity and touches personal data (Contact details)',
  ]);
  expect(new Set(findings.map(({ incidentId }) => incidentId)).size).toBe(4);
  expect((await api('GET /inbox'))[0].jobs.slice(0, 3).map(({ name }) => name)).toEqual([
    'e_send',
    'd_archive',
    'c_copy',
  ]);
});

it('the rank follows what people and other jobs say, and a hidden destination is not named', async () => {
  const { api, send, person } = installation();
  await send(...JOBS);
  expect(JSON.stringify(await unassigned(await person('council', { hiddenNamespaces: ['sftp://*'] })))).not.toContain(
    'bureau',
  );
  await api('POST /catalogues/system', { name: 'Our own server', patterns: ['sftp://bureau'] });
  await send(
    event('COMPLETE', {
      job: 'tagger',
      run: 6,
      purpose: 'care',
      outputs: [dataset('cpu', { tags: 'special_category=health' })],
    }),
  );
  const severities = Object.fromEntries(
    (await unassigned(api)).map(({ subject, severity }) => [subject.job.name, severity]),
  );
  expect(severities).toMatchObject({ e_send: 'high', a_metrics: 'high', b_logs: 'low' });
});

it('a parent needs no activity once its tasks have one, unless it touches data itself', async () => {
  const { api, send } = installation();
  const task = (run, job, purpose, inputs = ['orders']) =>
    event('COMPLETE', { job, run, purpose, inputs, parent: ['dag', 1] });
  const waiting = async () => (await unassigned(api)).map(({ subject }) => subject.job.name).sort();
  await send(event('COMPLETE', { job: 'dag' }), task(2, 'bill', 'billing'), task(3, 'mail'));
  expect(await waiting()).toEqual(['dag', 'mail']);
  await send(task(4, 'mail', 'newsletter'));
  expect([await waiting(), await api('GET /jobs?q=dag')]).toMatchObject([
    [],
    [{ activityId: null, outOfScope: false }],
  ]);
  await send(task(6, 'sensor', undefined, []));
  expect(await waiting()).toEqual(['sensor']);
  await send(event('COMPLETE', { job: 'dag', run: 5, inputs: ['orders'] }));
  expect(await waiting()).toEqual(['dag', 'sensor']);
});
