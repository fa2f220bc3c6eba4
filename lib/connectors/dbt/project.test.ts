import { describe, expect, it } from 'vitest';
import { captured, clinicManifest, importManifest } from '@/lib/testing/dbt';
import { dataset, event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';

const CLINIC = 'postgres://localhost:54329';
const upstream = async (api, name) =>
  (await api(`GET /lineage/graph?${new URLSearchParams({ namespace: CLINIC, name })}`)).edges.map(
    ({ from }) => from.name,
  );
const controls = async (api) =>
  (await api('GET /findings?kind=control')).map(({ rule, severity, subject }) => [
    rule,
    severity,
    (subject.dataset ?? subject.job).name,
  ]);

describe.each(['build', 'build-structured'])('what dbt-ol sent for %s', (mode) => {
  it.each(['as sent', 'in reverse'])('makes one activity with no step by hand, %s', async (order) => {
    const { api, send } = installation();
    for (const one of order === 'as sent' ? captured(mode) : captured(mode).toReversed())
      expect((await send(one))[0].warnings).toEqual([]);
    const activities = await api('GET /activities');
    expect(activities).toMatchObject([
      {
        purposes: [{ purpose: 'occupational-health', legalBasis: 'legal-obligation' }],
        subjects: [{ subject: 'employee' }],
        specialCategories: [{ special: 'health' }],
        retention: expect.arrayContaining([expect.objectContaining({ period: 'P10Y', category: 'health' })]),
        ownerId: null,
        ownerName: 'health-data@clinic.example',
        origins: { ownerId: { kind: 'evidenced' } },
      },
    ]);
    const jobs = await api('GET /jobs');
    expect(jobs.filter(({ name, activityId }) => activityId !== activities[0].id || name.includes('.sql.'))).toEqual(
      [],
    );
    expect((await api('GET /datasets')).filter(({ name }) => name.includes('audit'))).toEqual([]);
    expect(await api('GET /findings?rule=job-unassigned')).toEqual([]);
  });
});

it.each([
  ['failed', 'clinic.analytics.clinic.stg_visits.build.run'],
  ['failed-structured', 'model.clinic.stg_visits'],
])('in %s, what was skipped raises nothing, and a warning ranks below the failure', async (mode, model) => {
  const { api, send } = installation();
  await send(...captured(mode));
  expect(await controls(api)).toEqual([
    ['run-failed', 'high', model],
    ['run-failed', 'high', 'dbt-run-clinic'],
    ['assertion-failed', 'medium', 'clinic.analytics.stg_patients'],
  ]);
  const findings = await api('GET /findings?kind=control');
  expect([new Set(findings.map(({ incidentId }) => incidentId)).size, findings[0].occurrences]).toEqual([1, 1]);
  expect(await api('GET /runs?state=RUNNING')).toEqual([]);
});

it.each(['before', 'after'])(
  'a manifest imported %s the run adds columns, sources and exposures to the same tables',
  async (when) => {
    const running = installation();
    const { api, send } = running;
    if (when === 'before') await importManifest(running);
    await send(...captured('build'));
    if (when === 'after') await importManifest(running);
    // The loader knows the table by its identifier, and dbt-ol by the source's name.
    await send(
      event('COMPLETE', {
        job: 'loader',
        inputs: ['practice.patients'],
        outputs: [dataset('clinic.raw.tbl_patient_v2', { namespace: CLINIC })],
      }),
    );

    expect(await upstream(api, 'clinic.analytics.fct_visits')).toEqual(
      expect.arrayContaining(['clinic.raw.visits', 'practice.patients']),
    );
    const datasets = await api('GET /datasets');
    const table = (name) => datasets.filter((one) => one.name.endsWith(name));
    expect([table('fct_visits'), table('dashboards/42')]).toMatchObject([
      [{ namespace: CLINIC }],
      [{ type: 'dashboard' }],
    ]);
    expect(table('fct_visits')[0].tags.some(({ field }) => field !== null)).toBe(true);
    expect(await api('GET /activities')).toMatchObject([{ ownerName: 'health-data@clinic.example' }]);
    expect((await api('GET /inbox')).flatMap(({ jobs }) => jobs.map(({ name }) => name))).toEqual(['loader']);
  },
);

it('a later manifest takes back what an earlier one said before the host was known', async () => {
  const running = installation();
  const tagged = clinicManifest();
  tagged.nodes['model.clinic.dim_patients'].columns.faith = { name: 'faith', meta: { data_category: 'religion' } };
  const categories = async () => (await running.api('GET /activities'))[0].data.map(({ category }) => category);
  await importManifest(running, tagged);
  await running.send(...captured('build'));
  expect(await categories()).toContain('religion');
  const later = clinicManifest();
  await importManifest(running, { ...later, metadata: { ...later.metadata, generated_at: '2030-01-01T00:00:00Z' } });
  expect(await categories()).not.toContain('religion');
});

it('asks which warehouse a manifest is about, where two have its tables', async () => {
  const running = installation();
  const copies = ['postgres://a:5432', 'postgres://b:5432'].map((namespace) =>
    dataset('clinic.raw.visits', { namespace }),
  );
  await running.send(event('COMPLETE', { outputs: copies }));
  await expect(importManifest(running)).rejects.toThrow(/postgres:\/\/a:5432, postgres:\/\/b:5432.*--namespace/);
  await importManifest(running, clinicManifest(), { namespace: 'postgres://b' });
  expect(await running.api('GET /datasets?namespace=postgres://a')).toHaveLength(1);
  expect((await running.api('GET /datasets?namespace=postgres://b')).length).toBeGreaterThan(8);
});
