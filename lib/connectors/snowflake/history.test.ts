import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { dumpOf } from '@/db/testing/engines';
import { event, uuid } from '@/lib/testing/events';
import { installation, travelTo } from '@/lib/testing/installation';
import { readRows } from '../rows';
import { snowflakeStandIn } from '../testing/snowflake';
import { specViolations, storedEvents } from '../testing/spec';
import { runDue } from '../testing/turns';
import { ingestSnowflake, SNOWFLAKE_COLUMNS } from './history';

const table = (name, columns) => ({ objectDomain: 'Table', objectName: `DB.S.${name}`, columns });
const source = (name, columnName) => ({ objectName: `DB.S.${name}`, columnName });
const access = (n, more) => ({
  query_id: uuid(n),
  query_start_time: `2026-03-02 0${n}:00:00.000 -0800`,
  user_name: 'ETL',
  ...more,
});
const ddl = (name, properties) => ({ object_modified_by_ddl: { ...table(name), operationType: 'ALTER', properties } });
const JOINED = {
  direct_objects_accessed: [{ ...table('V'), objectDomain: 'View' }, table('B')],
  base_objects_accessed: [table('A'), table('B')],
  objects_modified: [
    table('C', [
      { columnName: 'MAIL', directSources: [source('V', 'M')], baseSources: [source('A', 'EMAIL')] },
      { columnName: 'TOTAL', directSources: [source('B', 'X')], baseSources: [source('B', 'X')] },
    ]),
  ],
  policies_referenced: [
    table('A', [{ columnName: 'EMAIL', policies: [{ policyName: 'HIDE', policyKind: 'MASKING_POLICY' }] }]),
  ],
};
const query = (n, more) => ({
  query_id: uuid(n),
  start_time: access(n).query_start_time,
  query_text: `insert into c select * from v join b where day = '${n}'`,
  query_tag: '{"purpose":"billing","legal_basis":"contract"}',
  execution_status: 'SUCCESS',
  ...more,
});
const TAG = {
  tag_name: 'DATA_CATEGORY',
  tag_value: 'contact',
  object_database: 'DB',
  object_schema: 'S',
  object_name: 'A',
  column_name: 'EMAIL',
};
const POLICY = {
  policy_db: 'GOV',
  policy_schema: 'P',
  policy_name: 'HIDE',
  policy_kind: 'MASKING_POLICY',
  ref_database_name: 'DB',
  ref_schema_name: 'S',
  ref_entity_name: 'A',
  ref_entity_domain: 'TABLE',
  ref_column_name: 'EMAIL',
  tag_name: null,
  policy_status: 'ACTIVE',
};
const connect = (api, { settings }, more) =>
  api('POST /connectors', { ...settings, type: 'snowflake-history', warehouse: 'WH', since: '2026-03-02', ...more });
const ran = (n, more) => ({ ...access(n, JOINED), ...query(n), ...more });
const upstream = async (api, name, column = '') =>
  (await api(`GET /lineage/graph?namespace=snowflake://ORG-MAIN&name=DB.S.${name}&depth=1&column=${column}`)).edges.map(
    ({ from }) => [from.name, from.column].filter(Boolean).join('#'),
  );

it('reads exported history: column sources, one job for repeats, failures, renames, swaps and tags', async () => {
  const { api, store } = installation();
  const accesses = [
    access(1, { ...JOINED, object_modified_by_ddl: null }),
    access(2, JOINED),
    access(4, ddl('B', { objectName: { value: 'DB.S.B2' } })),
    access(5, ddl('X', { swapTargetName: { value: 'DB.S.Y' } })),
    access(5, ddl('Y', { swapTargetName: { value: 'DB.S.X' } })),
    access(6, { ...JOINED, query_start_time: 'noon' }),
  ];
  const csv = Papa.unparse(
    accesses.map((row) =>
      Object.fromEntries(
        Object.entries(row).map(([name, value]) => [
          name.toUpperCase(),
          typeof value === 'object' ? JSON.stringify(value, null, 2) : value,
        ]),
      ),
    ),
  );
  const files = [
    csv,
    JSON.stringify([query(1), query(2), query(3, { execution_status: 'FAIL', error_message: 'Out of memory' })]),
    JSON.stringify(TAG),
  ];
  const take = () =>
    ingestSnowflake(
      store,
      'snowflake',
      'org-main',
      files.flatMap((text) => readRows(Buffer.from(text), SNOWFLAKE_COLUMNS)),
    );
  expect((await take()).refusals).toEqual([expect.stringContaining('"noon"')]);
  expect((await take()).stored).toBe(0);

  expect([await upstream(api, 'C', 'MAIL'), await upstream(api, 'C', 'TOTAL'), await upstream(api, 'X')]).toEqual([
    ['DB.S.A#EMAIL', 'DB.S.V#M'],
    ['DB.S.B2#X'],
    ['DB.S.Y'],
  ]);
  expect(await api('GET /activities')).toMatchObject([
    { name: 'billing', jobs: [{}], data: [{ category: 'contact' }] },
  ]);
  expect(await api(`GET /runs?runId=${uuid(3)}`)).toMatchObject([{ state: 'FAIL', error: 'Out of memory' }]);
  expect(await api(`GET /runs?runId=${uuid(1)}`)).toMatchObject([{ user: 'ETL', startedAt: '2026-03-02T09:00:00Z' }]);
  expect((await api('GET /datasets?q=DB.S.A'))[0].tags).toMatchObject([
    { key: 'data_category' },
    { key: 'masking_policy', value: 'HIDE', field: 'EMAIL' },
  ]);
  expect(specViolations(await storedEvents(api))).toEqual([]);
});

it('polls without missing a late row or adding one twice, and keeps its key encrypted', async () => {
  travelTo('2026-03-02T12:00:00Z');
  const { api, store, folder } = installation();
  const rows = [1, 3].map((n) => ({ ...access(n, JOINED), ...query(n) }));
  const snowflake = await snowflakeStandIn({ history: rows, tags: [TAG] });
  const { id } = await api('POST /connectors', {
    ...snowflake.settings,
    type: 'snowflake-history',
    warehouse: 'WH',
    since: '2026-02-28',
  });
  await api(`POST /connectors/${id}/test`);
  await runDue(store);
  rows.push({ ...access(2, JOINED), ...query(2) });
  travelTo('2026-03-02T13:00:00Z');
  await runDue(store);
  expect([(await api('GET /runs')).length, (await api('GET /events')).length]).toEqual([3, 7]);
  expect(dumpOf(folder)).not.toContain(snowflake.settings.secret.split('\n')[2]);
  await api(`PUT /connectors/${id}`, {
    ...snowflake.settings,
    type: 'snowflake-history',
    warehouse: 'WH',
    user: 'somebody',
    secret: null,
  });
  await expect(api(`POST /connectors/${id}/test`)).rejects.toThrow(/credentials were refused/);
});

it('takes back a tag or a policy that was removed in Snowflake, and leaves what a pipeline said', async () => {
  travelTo('2026-03-02T12:00:00Z');
  const { api, send, store } = installation();
  const views = { tags: [TAG, { ...TAG, tag_value: 'health', column_name: 'DIAGNOSIS' }], policies: [POLICY] };
  await connect(api, await snowflakeStandIn(views));
  const facets = { tags: { tags: [{ key: 'data_category', value: 'bank' }] } };
  await send(event('COMPLETE', { outputs: [{ namespace: 'snowflake://ORG-MAIN', name: 'DB.S.A', facets }] }));
  const valuesAt = async (hour) => {
    travelTo(`2026-03-02T${hour}:00:00Z`);
    await runDue(store);
    return (await api('GET /datasets?q=DB.S.A'))[0].tags.map(({ value }) => value).sort();
  };
  expect(await valuesAt(13)).toEqual(['GOV.P.HIDE', 'bank', 'contact', 'health']);
  Object.assign(views, { tags: [TAG], policies: [] });
  expect(await valuesAt(14)).toEqual(['bank', 'contact']);
  views.tags = [];
  expect(await valuesAt(15)).toEqual(['bank']);
});

it('shortens a stretch that times out, and keeps a statement that ran for days', async () => {
  travelTo('2026-03-03T00:00:00Z');
  const { api, store } = installation();
  const long = ran(5, { start_time: '2026-02-25 00:00:00 +0000', end_time: '2026-03-02 20:00:00 +0000' });
  const snowflake = await snowflakeStandIn({ history: [ran(1), ran(3), ran(7), long] });
  snowflake.mostRows = 2;
  await connect(api, snowflake);
  await runDue(store);
  expect([(await api('GET /runs')).length, await api('GET /connectors')]).toMatchObject([
    4,
    [{ error: null, progress: '2026-03-03T00:00:00Z' }],
  ]);
  expect(snowflake.statements.filter(({ status }) => status === 'timed out')).toHaveLength(1);
});

it('cancels a statement that it gives up on, and submits no second one meanwhile', async () => {
  const { api, store } = installation();
  const snowflake = await snowflakeStandIn();
  snowflake.stuck = 'failing';
  const { id } = await connect(api, snowflake);
  await runDue(store);
  expect(await api('GET /connectors')).toMatchObject([{ error: expect.stringContaining('503') }]);
  snowflake.stuck = true;
  travelTo(Date.now() + 60_000);
  const turn = runDue(store);
  await expect.poll(() => snowflake.statements[1]?.polls, { timeout: 60_000 }).toBeGreaterThan(1);
  await api(`DELETE /connectors/${id}`);
  await turn;
  expect(snowflake.statements.map(({ status }) => status)).toEqual(['cancelled', 'cancelled']);
});

it('shows a row that it cannot read, goes on behind it, and reads it again when asked', async () => {
  travelTo('2026-03-05T00:00:00Z');
  const { api, store } = installation();
  const cut = { objectDomain: 'TRUNCATED', objectId: -1, objectName: 'TRUNCATED' };
  const history = [ran(1, { objects_modified: '[{"objectName": ' }), ran(2, { base_objects_accessed: [cut] }), ran(3)];
  const { id } = await connect(api, await snowflakeStandIn({ history }));
  await runDue(store);
  const unread = async () => (await api('GET /unread-rows')).map(({ place, cause }) => `${place}: ${cause}`).sort();
  expect([await unread(), (await api('GET /runs')).length, await api('GET /sources')]).toMatchObject([
    [
      expect.stringContaining(`${uuid(1)}: objects_modified is not valid JSON`),
      expect.stringContaining(`${uuid(2)}: Snowflake cut base_objects_accessed short`),
    ],
    3,
    [{ unread: 2 }],
  ]);
  history[0] = ran(1, { objects_modified: [table('FIXED')] });
  await api(`POST /sources/${id}/read-again`);
  await runDue(store);
  expect([await api('GET /unread-rows'), await upstream(api, 'FIXED')]).toMatchObject([
    [{ place: `query ${uuid(2)}`, waiting: false }],
    ['DB.S.A', 'DB.S.B', 'DB.S.V'],
  ]);
  expect(await api('GET /datasets?q=TRUNCATED')).toEqual([]);
  await api(`POST /sources/${id}/discard-unread`, { reason: 'Too wide' });
  expect([await unread(), (await api('GET /log/acts'))[0]]).toMatchObject([[], { action: 'connector.discard' }]);
});

it.each([
  [{ location: 's3://partner-us/export/' }, 's3://partner-us export'],
  [{ locations: ['s3://partner-us/'] }, 's3://partner-us /'],
  [{ location: 'gcs://partner/out' }, 'gs://partner out'],
  [{ location: 'azure://acct.blob.core.windows.net/drop/out/' }, 'abfss://drop@acct.dfs.core.windows.net out'],
])('an export to %j is an edge, and so is a load from there', async (place, name) => {
  const { api, store } = installation();
  await ingestSnowflake(store, 'snowflake', 'org-main', [
    access(1, { base_objects_accessed: [table('CUSTOMERS')], objects_modified: [place] }),
    access(2, { direct_objects_accessed: [place], objects_modified: [table('BACK')] }),
  ]);
  const { edges } = await api('GET /lineage/graph?namespace=snowflake://ORG-MAIN&name=DB.S.BACK&depth=2');
  expect(edges.map(({ from }) => `${from.namespace} ${from.name}`).sort()).toEqual([
    name,
    'snowflake://ORG-MAIN DB.S.CUSTOMERS',
  ]);
});

it('a table inherits the nearest tag of its schema, database and account, in whatever order the files come', async () => {
  const { api, store } = installation();
  const take = (...rows) => ingestSnowflake(store, 'snowflake', 'org-main', rows);
  const tag = (domain, tag_name, tag_value, object_name, more) => ({
    domain,
    tag_name,
    tag_value,
    object_name,
    ...more,
  });
  const onSchema = (value) => tag('SCHEMA', 'SPECIAL_CATEGORY', value, 'S', { object_database: 'DB' });
  const tagsOf = async (name) => (await api(`GET /datasets?q=${name}`))[0].tags.map((one) => `${one.key}=${one.value}`);
  await take(
    onSchema('health'),
    tag('DATABASE', 'SPECIAL_CATEGORY', 'religion', 'DB'),
    tag('ACCOUNT', 'SUBJECT_TYPE', 'patient', 'MAIN'),
    tag('TABLE', 'SPECIAL_CATEGORY', 'biometric', 'B', { object_database: 'DB', object_schema: 'S' }),
  );
  await take(access(1, { base_objects_accessed: [table('A'), { ...table('X'), objectName: 'DB.OTHER.X' }] }));
  const all = () => Promise.all(['DB.S.A', 'DB.S.B', 'DB.OTHER.X'].map(tagsOf));
  const tagged = (...values) => values.map((value) => [`special_category=${value}`, 'subject_type=patient']);
  expect(await all()).toEqual(tagged('health', 'biometric', 'religion'));
  await take(onSchema('genetic'));
  expect(await all()).toEqual(tagged('genetic', 'biometric', 'religion'));
});

it('imports POLICY_REFERENCES, and accounts for every row', async () => {
  const { api, store } = installation();
  const csv = Papa.unparse([
    POLICY,
    { ...POLICY, policy_kind: 'NETWORK_POLICY' },
    { ...POLICY, ref_column_name: 'IBAN', policy_status: 'COLUMN_IS_MISSING_FOR_SECONDARY_ARG' },
    { ...POLICY, ref_entity_name: '' },
  ]);
  expect(
    await ingestSnowflake(store, 'snowflake', 'org-main', readRows(Buffer.from(csv), SNOWFLAKE_COLUMNS)),
  ).toMatchObject({
    stored: 1,
    leftOut: 1,
    refusals: [expect.stringContaining('ref_entity_name is missing')],
  });
  expect((await api('GET /datasets'))[0].tags).toMatchObject([{ value: 'GOV.P.HIDE', field: 'EMAIL' }]);
});

it('a typo is no job, but a pipeline’s failure is kept, whatever its cause', async () => {
  const { api, store } = installation();
  const take = (...rows) => ingestSnowflake(store, 'snowflake', 'org-main', rows);
  const failed = (n, query_text, error_message, query_tag = '') =>
    query(n, { query_text, error_message, query_tag, execution_status: 'FAIL' });
  const missing = "SQL compilation error: Object 'V' does not exist or not authorized.";
  const slips = await take(
    failed(1, 'selct * from customers', "SQL compilation error: syntax error line 1 at position 0 unexpected 'selct'."),
    failed(2, 'select 1 / 0 from customers', 'Division by zero'),
    failed(3, 'insert into custmers values (1)', missing),
  );
  expect([slips.leftOut, await api('GET /jobs'), await api('GET /findings')]).toEqual([3, [], []]);
  await take(ran(4, { query_tag: '' }));
  await take(
    failed(5, query(5).query_text, missing),
    failed(6, 'merge into d using e on d.id = e.id', 'Duplicate row detected during DML action'),
    failed(7, 'selct 1', 'SQL compilation error', '{"job": "nightly"}'),
  );
  expect((await api('GET /runs?state=FAIL')).map(({ runId }) => runId).sort()).toEqual([5, 6, 7].map(uuid));
});

it.each([
  ['xy12345.eu-central-1.aws', 'XY12345'],
  ['xy12345.eu-central-1', 'XY12345'],
  ['xy12345.west-europe.azure.privatelink', 'XY12345'],
  ['myorg.main_eu', 'MYORG-MAIN_EU'],
  ['myorg-main.privatelink', 'MYORG-MAIN'],
])('signs in to %s as %s', async (account, signed) => {
  const { api } = installation();
  const { id } = await connect(api, await snowflakeStandIn({}, signed), { account });
  expect(await api(`POST /connectors/${id}/test`)).toEqual({ works: true });
});

it('one stream lands whole here and as COMPLETEs in Snowflake, which is down for part of it', async () => {
  const { api, send, store } = installation();
  const snowflake = await snowflakeStandIn();
  const { id } = await api('POST /connectors', { ...snowflake.settings, type: 'snowflake-lineage' });
  await api(`POST /connectors/${id}/test`);
  const run = (run, ending, output = `out${run}`) =>
    send(event('START', { run, inputs: ['in'], purpose: 'p' }), event(ending, { run, at: 1, outputs: [output] }));
  const later = () => [travelTo(Date.now() + 10_000), runDue(store)][1];
  await run(1, 'COMPLETE').then(later);
  snowflake.down = true;
  const receipts = [
    await run(2, 'FAIL'),
    await run(3, 'COMPLETE'),
    await run(4, 'COMPLETE', 'UNSEEN'),
    await run(5, 'COMPLETE', 'x'.repeat(1001)),
  ];
  const fates = () =>
    Promise.all(receipts.map(async ([{ id }]) => (await api(`GET /events/${id}/relays`))[0].events[0].status));
  await later();
  expect([await fates(), await api('GET /connectors')]).toMatchObject([
    ['left-out', 'waiting', 'waiting', 'waiting'],
    [{ error: expect.stringContaining('503') }],
  ]);
  snowflake.down = false;
  await later();
  expect([await fates(), (await api('GET /runs')).length]).toEqual([
    ['left-out', 'accepted', 'refused', 'left-out'],
    5,
  ]);
  expect(snowflake.lineage).toMatchObject(
    [1, 3].map((n) => ({ run: { runId: uuid(n) }, inputs: [{ name: 'in' }], outputs: [{ name: `out${n}` }] })),
  );
  expect(specViolations(snowflake.lineage)).toEqual([]);
  await api(`POST /connectors/${id}/replay`, { indexes: receipts[1].map(({ index }) => index) }).then(later);
  expect(snowflake.lineage).toHaveLength(3);
});

it('a statement stays one run when its text comes in a later import, and a dropped table inherits nothing', async () => {
  const { api, store } = installation();
  const take = (...rows) => ingestSnowflake(store, 'snowflake', 'org-main', rows);
  await take(access(1, JOINED));
  await take(access(1, JOINED), query(1));
  await take(
    { ...TAG, domain: 'DATABASE', object_name: 'DB', column_name: null },
    { ...TAG, object_name: 'OLD', object_deleted: '2026-01-01' },
  );
  expect([await api('GET /runs'), await api('GET /activities'), await api('GET /datasets?q=OLD')]).toMatchObject([
    [{ runId: uuid(1) }],
    [{ name: expect.stringMatching(/billing/i) }],
    [],
  ]);
});
