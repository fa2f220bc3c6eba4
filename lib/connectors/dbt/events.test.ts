import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { specViolations } from '../testing/spec';
import { manifestEvents, relationsOf, schemeOfAdapter } from './events';
import { manifestSchema } from './manifest';

const namespace = 'postgres://localhost:54329';
const recorded = (name) =>
  String(gunzipSync(readFileSync(join(import.meta.dirname, '../../../cli/testing/dbt', `${name}.gz`))));
const sent = (name) =>
  recorded(`${name}.ndjson`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const raw = JSON.parse(recorded('manifest.json'));
const clinic = manifestSchema.parse(raw);

const linesOf = (manifest, jobOf = (_) => undefined) =>
  manifestEvents(manifestSchema.parse(manifest), { namespace, jobOf });
const eventsOf = (manifest, jobOf?) => linesOf(manifest, jobOf).map((line) => JSON.parse(line));
const facetsOf = (events, name) => events.find(({ dataset }) => dataset?.name === name).dataset.facets;
const writerOf = (events, name) => events.find(({ outputs }) => outputs?.[0].name === name);
const names = (parts) => parts.map(({ name }) => name);
const tagsIn = ({ tags }) => tags.tags.map(({ key, value, field }) => `${field ? `${field}: ` : ''}${key}=${value}`);

const metadata = {
  dbt_schema_version: 'https://schemas.getdbt.com/dbt/manifest/v12.json',
  generated_at: '2026-03-01T08:00:00.123456Z',
};
const model = (name, parents = [], more = {}) => [
  `model.p.${name}`,
  { name, schema: 's', depends_on: { nodes: parents.map((one) => `model.p.${one}`) }, ...more },
];
const ephemeral = (name, parents, more = {}) =>
  model(name, parents, { config: { materialized: 'ephemeral' }, ...more });
const project = (nodes, more = {}) => ({ metadata, nodes: Object.fromEntries(nodes), ...more });

describe('the recorded project', () => {
  const events = eventsOf(raw);

  it('is kept small, and reads the same a second time', () => {
    const kept = JSON.stringify(clinic);
    expect(kept.length).toBeLessThan(JSON.stringify(raw).length / 5);
    expect(kept).not.toContain('select ');
    expect(manifestSchema.parse(clinic)).toEqual(clinic);
    expect(JSON.stringify(manifestSchema.parse(JSON.parse(kept)))).toBe(kept);
  });

  it('gives valid events, with the same bytes in whatever order the nodes come', () => {
    expect(specViolations(events)).toEqual([]);
    expect(new Set(events.map(({ eventTime }) => eventTime))).toEqual(new Set([raw.metadata.generated_at]));
    expect(linesOf({ ...raw, nodes: Object.fromEntries(Object.entries(raw.nodes).reverse()) })).toEqual(linesOf(raw));
    expect(names(events.flatMap(({ dataset }) => dataset ?? [])).sort()).toEqual(relationsOf(clinic));
  });

  it.each([
    // In its default mode dbt-ol leaves seeds out.
    ['build', ['clinic.analytics.departments']],
    ['build-structured', []],
  ])('names datasets as dbt-ol does in %s, except where that is wrong', (capture, unreported) => {
    const datasets = sent(capture)
      .filter(({ job }) => job.facets.jobType.jobType !== 'TEST')
      .flatMap(({ inputs = [], outputs = [] }) => [...inputs, ...outputs]);
    const theirs = [...new Set(names(datasets))].sort();
    const ours = relationsOf(clinic);
    expect(new Set(datasets.map((one) => one.namespace))).toEqual(new Set([namespace]));
    expect(namespace.startsWith(`${schemeOfAdapter(clinic)}://`)).toBe(true);
    // Neither exists in the database: an ephemeral model, and a source under its name instead of its identifier.
    expect(theirs.filter((name) => !ours.includes(name))).toEqual([
      'clinic.analytics.int_patient_visits',
      'clinic.raw.patients',
    ]);
    expect(ours.filter((name) => !theirs.includes(name))).toEqual([...unreported, 'clinic.raw.tbl_patient_v2']);
  });

  it('names jobs as dbt-ol build does', () => {
    const builders = (all) =>
      new Set(
        all
          .filter(({ job }) => /MODEL|SNAPSHOT/.test(job?.facets.jobType.jobType))
          .map(({ job, outputs }) => `${job.namespace} ${job.name} ${outputs[0].name}`),
      );
    expect(builders(events).size).toBe(8);
    expect(builders(events)).toEqual(builders(sent('build')));
  });

  it("describes a source with its own, its table's and its columns' meta", () => {
    const facets = facetsOf(events, 'clinic.raw.tbl_patient_v2');
    expect(tagsIn(facets)).toEqual([
      'contains_pii=true',
      'data_category=contact',
      'owner=front-desk@clinic.example',
      'pii=true',
      'retention=P10Y',
      'subject_type=employee',
      'email: data_category=contact',
      'email: pii=true',
    ]);
    expect(facets.schema.fields).toEqual([
      { name: 'id', type: 'integer' },
      { name: 'email', type: 'text', description: 'Work address.' },
    ]);
    expect(names(facets.ownership.owners)).toEqual(['front-desk@clinic.example']);
    expect(facets.lineage).toBeUndefined();
  });

  it('says that a seed has no tags, and tells views from tables', () => {
    expect(facetsOf(events, 'clinic.analytics.departments').tags.tags).toEqual([]);
    expect(facetsOf(events, 'clinic.analytics.stg_visits').datasetType.datasetType).toBe('VIEW');
    expect(facetsOf(events, 'clinic.analytics.fct_visits').datasetType.datasetType).toBe('TABLE');
  });

  it('has the inputs that dbt-ol loses', () => {
    const inputsOf = (name) => names(writerOf(events, `clinic.analytics.${name}`).inputs);
    expect(inputsOf('fct_visits')).toEqual(['clinic.analytics.stg_patients', 'clinic.analytics.stg_visits']);
    expect(inputsOf('dim_patients')).toEqual(['clinic.analytics.departments', 'clinic.analytics.stg_patients']);
    expect(inputsOf('former_patients')).toEqual(['clinic.analytics_history.patients_history']);
  });

  it("gives a job its model's tags, but not its columns'", () => {
    const { job, outputs } = writerOf(events, 'clinic.analytics.dim_patients');
    expect(tagsIn(job.facets)).toEqual(
      expect.arrayContaining(['purpose=occupational-health', 'data_category=contact', 'data_category=identity']),
    );
    expect(job.facets.tags.tags.filter(({ field }) => field)).toEqual([]);
    expect(job.facets.tags._schemaURL).toMatch(/TagsJobFacet/);
    expect(outputs[0].facets).toEqual({});
  });

  it('leads to the exposure', () => {
    expect(writerOf(events, 'dashboards/42')).toMatchObject({
      job: {
        namespace: 'dbt',
        name: 'exposure.clinic.health_report',
        facets: { jobType: { jobType: 'EXPOSURE' }, ownership: { owners: [{ name: 'ada@clinic.example' }] } },
      },
      inputs: [{ name: 'clinic.analytics.patients_due' }, { name: 'clinic.analytics.visits_by_department' }],
      outputs: [{ namespace: 'https://bi.clinic.example', facets: { datasetType: { datasetType: 'DASHBOARD' } } }],
    });
  });
});

describe('reading a manifest', () => {
  const version = (path) => ({
    metadata: { ...metadata, dbt_schema_version: `https://schemas.getdbt.com/dbt/${path}` },
  });
  const deep = JSON.parse(`${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}`);

  it.each([7, 12, 20])('takes v%i', (number) => {
    expect(linesOf(version(`manifest/v${number}.json`))).toEqual([]);
  });

  it.each([
    [[], /^: expected dbt's manifest.json/],
    [{}, /^metadata: expected dbt's manifest.json/],
    [version('run-results/v6.json'), /^metadata.dbt_schema_version: expected dbt's manifest.json[^;]*$/],
    [version('manifest/v6.json'), /dbt 1.3 or later/],
    [{ metadata: { ...metadata, generated_at: 'today' } }, /^metadata.generated_at: expected a time/],
    [project([['model.p.a', {}]]), /^nodes.model.p.a.name: expected a name/],
    [project([model('a', [], { meta: deep })]), /nested at most 16 deep/],
  ])('says what is wrong (%#)', (manifest, message) => {
    const { issues } = manifestSchema.safeParse(manifest).error;
    expect(issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; ')).toMatch(message);
  });

  it('takes null for anything that is not needed', () => {
    const fields = ['database', 'alias', 'meta', 'tags', 'config', 'columns', 'depends_on', 'group'];
    const nulls = Object.fromEntries(fields.map((field) => [field, null]));
    const manifest = project([model('a', [], nulls)], { sources: null, exposures: null, groups: null });
    expect(facetsOf(eventsOf(manifest), 's.a').tags.tags).toEqual([]);
  });

  it('gives nothing for what is disabled or holds no data', () => {
    const off = { name: 'off', config: { enabled: false } };
    const others = ['test', 'analysis', 'operation'].map((kind) => [`${kind}.p.a`, { name: 7 }]);
    const more = { sources: { 'source.p.s.off': off }, exposures: { 'exposure.p.off': off }, metrics: { m: {} } };
    expect(linesOf(project([...others, ['model.p.off', off]], more))).toEqual([]);
  });

  it.each([
    ['snowflake', 'snowflake'],
    ['bigquery', 'bigquery'],
    ['sqlserver', 'mssql'],
    ['athena', 'awsathena'],
    [null, 'unknown'],
  ])('knows the scheme of the adapter %s', (adapter_type, scheme) => {
    expect(schemeOfAdapter(manifestSchema.parse({ metadata: { ...metadata, adapter_type } }))).toBe(scheme);
  });
});

describe('tags and owners', () => {
  it('flattens meta from both places', () => {
    const a = model('a', [], {
      meta: { gdpr: { categories: ['health', null, 'contact'], days: 30 }, gone: null, pii: false },
      config: { meta: { team: 'care' }, tags: 'nightly' },
      tags: ['nightly', ''],
      columns: { mail: { config: { meta: { pii: true }, tags: ['masked'] } } },
    });
    expect(tagsIn(facetsOf(eventsOf(project([a])), 's.a'))).toEqual([
      'gdpr.categories=contact',
      'gdpr.categories=health',
      'gdpr.days=30',
      'nightly=true',
      'pii=false',
      'team=care',
      'mail: masked=true',
      'mail: pii=true',
    ]);
  });

  it('lets a table overrule its source, and joins a source to the model that builds it', () => {
    const source = {
      name: 'x',
      schema: 's',
      identifier: 'a',
      source_meta: { k: 'source', j: 1 },
      meta: { k: 'table' },
    };
    const events = eventsOf(project([model('a', [], { tags: ['own'] })], { sources: { 'source.p.s.x': source } }));
    expect(events).toHaveLength(1);
    expect(tagsIn(facetsOf(events, 's.a'))).toEqual(['j=1', 'k=table', 'own=true']);
  });

  it.each([
    [{ meta: { owner: ['b', 'a'] }, group: 'care' }, ['a', 'b']],
    [{ meta: { owner: { name: 'Ada' } } }, ['Ada']],
    [{ config: { group: 'care' } }, ['care@clinic.example']],
    [{ group: 'gone' }, []],
  ])('finds the owners of %j', (more, owners) => {
    const groups = { 'group.p.care': { name: 'care', owner: { name: 'Care', email: 'care@clinic.example' } } };
    const { ownership } = facetsOf(eventsOf(project([model('a', [], more)], { groups })), 's.a');
    expect(names(ownership.owners)).toEqual(owners);
  });
});

describe('lineage', () => {
  const inputsOf = (events, name) => names(facetsOf(events, name).lineage.inputs);

  it('is on the dataset where there is neither a job nor a purpose', () => {
    const b = model('b', ['a'], { meta: { purpose: null, purpose_note: 'x' }, tags: ['repurposed'] });
    const events = eventsOf(project([model('a'), b]));
    expect(events.filter(({ job }) => job)).toEqual([]);
    expect(facetsOf(events, 's.b').lineage.inputs).toEqual([{ type: 'DATASET', namespace, name: 's.a' }]);
    expect(specViolations(events)).toEqual([]);
  });

  it.each([
    { meta: { gdpr: { purpose: 'billing' } } },
    { meta: { Purposes: ['billing'] } },
    { meta: { verarbeitungszweck: 'Abrechnung' } },
    { meta: { data_use: 'billing' } },
    { tags: ['purpose:billing'] },
    { tags: ['purpose=billing'] },
  ])('is on a job for %j', (more) => {
    const events = eventsOf(project([model('a'), model('b', ['a'], more)]));
    expect(writerOf(events, 's.b')).toMatchObject({ job: { name: 's.p.b.build.run' }, inputs: [{ name: 's.a' }] });
    expect(facetsOf(events, 's.b').lineage).toBeUndefined();
  });

  it('is on the job that is known, with or without a purpose', () => {
    const manifest = project([model('a'), model('b', [], { tags: ['purpose:billing'] })]);
    const events = eventsOf(manifest, (name) => ({ namespace: 'prod', name: `builds ${name}` }));
    expect(events.flatMap(({ job }) => job ?? [])).toMatchObject([
      { namespace: 'prod', name: 'builds s.a', facets: { tags: { tags: [] } } },
      { namespace: 'prod', name: 'builds s.b' },
    ]);
  });

  it('passes through ephemeral models, with what they say about the data', () => {
    const meta = { purpose: 'x', gdpr: { legal_basis: 'consent' }, owner: { name: 'Ada' }, subject_type: 'patient' };
    const columns = { code: { meta: { special_category: 'health' } }, id: { meta: { pii: false } } };
    const events = eventsOf(
      project([
        model('a', [], { tags: ['stays'] }),
        ephemeral('e', ['a'], { meta, columns, tags: ['purpose:y'] }),
        ephemeral('f', ['e']),
        model('b', ['f']),
        model('c', ['e', 'b']),
        model('d', ['c']),
      ]),
    );
    expect(events.map(({ dataset }) => dataset.name)).toEqual(['s.a', 's.b', 's.c', 's.d']);
    expect([inputsOf(events, 's.b'), inputsOf(events, 's.c')]).toEqual([['s.a'], ['s.a', 's.b']]);
    for (const name of ['s.b', 's.c'])
      expect(tagsIn(facetsOf(events, name))).toEqual(['special_category=health', 'subject_type=patient']);
    expect(tagsIn(facetsOf(events, 's.d'))).toEqual([]);
  });

  it('survives cycles and missing parents', () => {
    const nodes = [model('a'), ephemeral('e', ['f', 'e', 'gone']), ephemeral('f', ['e', 'a', 'b']), model('b', ['e'])];
    expect(inputsOf(eventsOf(project(nodes)), 's.b')).toEqual(['s.a']);
  });

  it('copes with a long chain that grows at each link, and with one that many models read', () => {
    const links = Array.from({ length: 20_000 }, (_, at) => at);
    const growing = links.flatMap((at) => [model(`m${at}`), ephemeral(`e${at}`, [`e${at - 1}`, `m${at}`])]);
    expect(inputsOf(eventsOf(project([...growing, model('z', ['e19999'])])), 's.z')).toHaveLength(20_000);
    const shared = links.flatMap((at) => [
      ephemeral(`e${at}`, [`e${at - 1}`, `e${at - 2}`, 'a']),
      model(`m${at}`, ['e19999']),
    ]);
    expect(inputsOf(eventsOf(project([...shared, model('a')])), 's.m7')).toEqual(['s.a']);
  });

  it.each([
    ['https://ada:secret@bi.example:8443/d/1/?token=secret#top', 'https://bi.example:8443', 'd/1'],
    ['https://bi.example/#/views/1', 'https://bi.example', 'report'],
    ['mailto:ada@bi.example', 'dbt://p', 'report'],
    ['see the wiki', 'dbt://p', 'report'],
    [null, 'dbt://p', 'report'],
  ])('names the exposure at %s', (url, origin, name) => {
    const exposure = {
      name: 'report',
      type: 'notebook',
      url,
      tags: ['purpose:x'],
      depends_on: { nodes: ['model.p.e'] },
    };
    const events = eventsOf(
      project([model('a'), ephemeral('e', ['a'])], { exposures: { 'exposure.p.report': exposure } }),
    );
    expect(events.at(-1)).toMatchObject({
      job: { facets: { tags: { tags: [{ key: 'purpose:x', value: 'true' }] } } },
      inputs: [{ name: 's.a' }],
      outputs: [{ namespace: origin, name, facets: { datasetType: { datasetType: 'NOTEBOOK' } } }],
    });
    expect(JSON.stringify(events)).not.toContain('secret');
  });
});
