import { expect, it } from 'vitest';
import { dataset, event } from '@/lib/testing/events';
import { exported } from '@/lib/testing/exports';
import { installation } from '@/lib/testing/installation';

const RISK = {
  risk: 'Wrongly refused',
  likelihood: 'high',
  severity: 'high',
  measures: 'A person checks',
  residualLikelihood: 'low',
  residualSeverity: 'high',
};
const WRITTEN = { necessity: 'Losses', proportionality: 'Few fields', risks: [RISK], advice: 'Go ahead' };
const DECISION = { decision: 'proceed', reason: 'Acceptable' };

async function scoring() {
  const world = installation();
  const { api, send } = world;
  const run = (number, ...inputs) => send(event('COMPLETE', { run: number, purpose: 'fraud scoring', inputs }));
  const [{ activityId: id }] = await run(1, dataset('orders', { tags: 'data_category=contract' }));
  const open = async (rule) =>
    (await api(`GET /findings?rule=${rule}&status=open`)).flatMap(({ details }) => details).join(' ');
  return {
    ...world,
    id,
    run,
    open,
    path: `/activities/${id}/assessment`,
    patch: (change) => api(`PATCH /activities/${id}`, change),
  };
}

it('asks for a screening where there is a reason to, and takes a "no" only with its own', async () => {
  const { api, open, patch } = await scoring();
  expect(await open('screening-due')).toMatch(/scored.*list/);
  await patch({ screening: [{ criterion: 'scoring' }] });
  await expect(patch({ screeningResult: 'not-needed', screeningReason: 'folgt' })).rejects.toMatchObject({
    status: 400,
  });
  expect([await open('screening-due'), await open('dpia-due')]).toEqual([expect.stringContaining('scored'), '']);
  await patch({ screeningResult: 'not-needed', screeningReason: 'Only firms are scored, and no people.' });
  expect([await open('screening-due'), await open('dpia-due')]).toEqual(['', '']);
  await patch({ screeningResult: 'needed' });
  expect(await open('dpia-due')).toContain('none is concluded');
  expect((await api('POST /templates/video/activities')).impact).toMatchObject({
    hints: ['monitoring'],
    screeningDue: true,
  });
  expect((await api('POST /templates/orders/activities')).impact).toMatchObject({ hints: [], screeningDue: false });
});

it('only a concluded assessment closes the finding, and a high residual risk goes to the authority first', async () => {
  const { api, open, patch, path } = await scoring();
  await patch({ screening: [{ criterion: 'art35-list' }], assessment: 'folgt' });
  await expect(api(`POST ${path}/conclude`, DECISION)).rejects.toThrow(/necessity.*risks.*advice/);
  await api(`PATCH ${path}`, { ...WRITTEN, risks: [{ ...RISK, residualLikelihood: 'medium' }] });
  await expect(api(`POST ${path}/conclude`, DECISION)).rejects.toThrow(/Art\. 36/);
  await api(`POST ${path}/conclude`, { decision: 'stop', reason: 'Too risky' });
  expect(await open('dpia-due')).toContain('decided against');
  await api(`PATCH ${path}`, { answeredOn: '2026-05-04', authorityAnswer: 'No objection' });
  await api(`POST ${path}/conclude`, DECISION);
  expect(await open('dpia-due')).toBe('');
  expect(await api(`PATCH ${path}`, { necessity: 'Other' })).toMatchObject({ status: 'open', conclusion: null });
  expect(await open('dpia-due')).not.toBe('');
});

const CHANGES = {
  'Source: .*/devices': ({ run }) => run(2, dataset('devices')),
  'Category: Location data': ({ patch }) => patch({ data: [{ category: 'contract' }, { category: 'location' }] }),
  'Country: India': async ({ api, patch }) => {
    await api('POST /catalogues/recipient', { name: 'Below', country: 'IN' });
    await api('POST /catalogues/recipient', { name: 'Above', country: 'DE', subProcessors: ['Below'] });
    await patch({ recipients: [{ recipient: 'Above' }] });
  },
};

it.each(Object.keys(CHANGES))('%s reopens it, and the document still describes what was assessed', async (what) => {
  const world = await scoring();
  const { api, id, open, path } = world;
  const { digest: seen } = await api(`PATCH ${path}`, WRITTEN);
  await api(`POST ${path}/conclude`, { ...DECISION, seen });
  const document = async () =>
    JSON.parse(await exported(world, { document: 'assessment', activityId: id, format: 'json' }));
  const { processing } = await document();
  const { digest } = await api(`GET ${path}`);
  await CHANGES[what](world);
  expect(await open('dpia-due')).toMatch(new RegExp(what));
  expect(await document()).toMatchObject({ processing, uncovered: [expect.stringMatching(what)] });
  await expect(api(`POST ${path}/conclude`, { ...DECISION, seen: digest })).rejects.toMatchObject({ status: 409 });
  await api(`POST ${path}/conclude`, DECISION);
  expect(await open('dpia-due')).toBe('');
});

it('an attached assessment counts with its date, until a new source comes', async () => {
  const { api, id, run, open, patch } = await scoring();
  await patch({ screeningResult: 'needed' });
  const file = { activityId: id, topic: 'assessment', fileName: 'dsfa.pdf', content: btoa('%PDF') };
  await expect(api('POST /attachments', file)).rejects.toMatchObject({ status: 400 });
  await api('POST /attachments', { ...file, datedOn: '2025-03-01' });
  expect(await open('dpia-due')).toBe('');
  await run(2, dataset('devices'));
  expect(await open('dpia-due')).toContain('devices');
});

it.each([
  [{ purposes: [{ purpose: 'Selling the scores' }] }, 'Selling the scores'],
  [{ subjects: [{ subject: 'child' }] }, 'Children'],
  [{ criminalData: [{ description: 'Convictions' }] }, 'Convictions'],
  [{ automatedDecisions: 'The account is blocked.' }, 'blocked'],
])('a change to %j reopens it', async (change, named) => {
  const { api, open, patch, path } = await scoring();
  await api(`PATCH ${path}`, WRITTEN);
  await api(`POST ${path}/conclude`, DECISION);
  await patch({ automatedDecisions: 'None.' });
  expect(await open('dpia-due')).toBe('');
  await patch(change);
  expect(await open('dpia-due')).toContain(named);
});
