import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { nachweis } from '@/cli/testing/server';
import { captured, clinicManifest, importManifest } from '@/lib/testing/dbt';
import { dataset, event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { completeAndApprove } from '@/lib/testing/register';

const LISTS = ['events', 'jobs', 'runs', 'datasets', 'activities', 'findings', 'suggestions', 'sources', 'log/acts'];
const everything = (api) => Promise.all(LISTS.map((list) => api(`GET /${list}`)));
const wages = (run, outputs, type = 'COMPLETE') =>
  event(type, { job: 'wages', run, at: run, purpose: 'payroll', basis: 'contract', outputs });
const PAYSLIPS = dataset('payslips', { tags: 'subject_type=employee data_category=salary' });

async function approvedPayroll() {
  const running = installation();
  const [{ activityId }] = await running.send(wages(5, [PAYSLIPS]));
  await completeAndApprove(running.api, activityId);
  return running;
}

it('says what would change and open, as sending the events then does, and stores nothing', async () => {
  const { api, send } = await approvedPayroll();
  await api('POST /catalogues/recipient', { name: 'Payroll Inc.', recipientType: 'processor', country: 'US' });
  await api('POST /catalogues/system', { name: 'Bureau', patterns: ['sftp://bureau'], recipient: 'Payroll Inc.' });
  const events = [
    wages(6, [dataset('out', { namespace: 'sftp://bureau', tags: 'data_category=religion', columns: 'iban' })]),
    event('FAIL', { job: 'mail', run: 7, at: 7, purpose: 'newsletter' }),
  ];
  const before = await everything(api);
  const preview = await api('POST /lineage/preview', { events });
  expect(await everything(api)).toEqual(before);

  expect(preview).toMatchObject({ drifts: true, suggestions: [{ category: 'bank', columns: ['iban'] }] });
  expect(
    preview.activities.map(({ name, isNew, added }) => [
      name,
      isNew,
      added.map(({ section, drifts }) => `${section} ${drifts}`),
    ]),
  ).toEqual([
    ['newsletter', true, ['purposes false']],
    ['payroll', false, ['data true', 'specialCategories true', 'recipients true', 'transfers true', 'systems false']],
  ]);
  await send(...events);
  const opened = (await api('GET /findings')).filter(({ id }) => !before[5].some((one) => one.id === id));
  expect(preview.findings.map(({ headline }) => headline).sort()).toEqual(
    opened.map(({ headline }) => headline).sort(),
  );
  expect(preview.findings.map(({ rule }) => rule)).toEqual(expect.arrayContaining(['record-drift', 'run-failed']));
  expect(await api('POST /lineage/preview', { events })).toMatchObject({ drifts: false, activities: [], findings: [] });
});

it('reads an old event as if it came now', async () => {
  const { api } = await approvedPayroll();
  const events = [wages(1, [dataset('payslips', { tags: 'subject_type=employee data_category=health' })])];
  expect(await api('POST /lineage/preview', { events })).toMatchObject({
    drifts: true,
    activities: [{ removed: [{ entry: { category: 'salary' } }] }],
  });
});

it('a new model with no purpose follows the assignment of its project', async () => {
  const { api, send } = installation();
  await send(...captured('build'));
  const [{ id }] = await api('GET /activities');
  await api('POST /assignment-rules', { namespace: 'dbt', name: 'dbt-run-*', activityId: id });
  await completeAndApprove(api, id);
  const manifest = clinicManifest();
  expect(await api('POST /lineage/preview', { manifests: [manifest] })).toMatchObject({ drifts: false, findings: [] });
  manifest.nodes['model.clinic.faiths'] = {
    resource_type: 'model',
    name: 'faiths',
    database: 'clinic',
    schema: 'analytics',
    meta: { data_category: 'religion' },
  };
  expect(await api('POST /lineage/preview', { manifests: [manifest] })).toMatchObject({
    drifts: true,
    findings: [{ rule: 'record-drift' }],
  });
});

it('the command exits 1 on drift alone, prints names as text in Markdown, and gives no verdict on half a change', async () => {
  const { folder } = await approvedPayroll();
  const preview = (content, ...flags) => {
    writeFileSync(join(folder, 'change.json'), content);
    return nachweis(folder, ['preview', join(folder, 'change.json'), ...flags]);
  };
  expect(preview(JSON.stringify(wages(6, [PAYSLIPS])))).toMatchObject({ status: 0, stdout: 'Nothing would change.\n' });
  expect(preview(JSON.stringify(clinicManifest()))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('occupational-health (new activity)'),
  });
  const odd = JSON.stringify(wages(6, [dataset('x', { tags: 'data_category=<b>[a](b)@team' })]));
  const { status, stdout } = preview(odd, '--markdown');
  expect([status, stdout]).toEqual([
    1,
    expect.stringContaining('\\<b\\>\\[a\\](b)@&#8203;team — **not in the approved version**'),
  ]);
  expect(preview(`${odd}\n{"eventTime": "soon"}`)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/line 2.*eventTime/),
  });
});

it('a model that changes its purpose does not bring the former one along', async () => {
  const running = installation();
  await running.send(...captured('build'));
  await importManifest(running);
  const changed = JSON.parse(JSON.stringify(clinicManifest()).replaceAll('occupational-health', 'research'));
  const { activities } = await running.api('POST /lineage/preview', { manifests: [changed] });
  expect(activities.flatMap(({ added }) => added.flatMap(({ entry }) => entry.purpose ?? []))).toEqual(['research']);
});
