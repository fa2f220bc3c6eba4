import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { dumpOf } from '@/db/testing/engines';
import { event, uuid } from '@/lib/testing/events';
import { installation, travelTo } from '@/lib/testing/installation';
import { readRows, timeIn } from '../rows';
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
  const snowflake = await snowflakeStandIn((statement, [from, to]) =>
    statement.includes('tag_references')
      ? [TAG]
      : rows.filter((row) => timeIn(row, 'start_time') >= from && timeIn(row, 'start_time') < to),
  );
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

it('takes back a tag that was removed in Snowflake, and leaves what a pipeline said', async () => {
  travelTo('2026-03-02T12:00:00Z');
  const { api, send, store } = installation();
  let tags = [TAG, { ...TAG, tag_value: 'health', column_name: 'DIAGNOSIS' }];
  const snowflake = await snowflakeStandIn((statement) => (statement.includes('tag_references') ? tags : []));
  await api('POST /connectors', { ...snowflake.settings, type: 'snowflake-history', warehouse: 'WH' });
  const facets = { tags: { tags: [{ key: 'data_category', value: 'bank' }] } };
  await send(event('COMPLETE', { outputs: [{ namespace: 'snowflake://ORG-MAIN', name: 'DB.S.A', facets }] }));
  const valuesAt = async (hour) => {
    travelTo(`2026-03-02T${hour}:00:00Z`);
    await runDue(store);
    return (await api('GET /datasets?q=DB.S.A'))[0].tags.map(({ value }) => value).sort();
  };
  expect(await valuesAt(13)).toEqual(['bank', 'contact', 'health']);
  tags = [TAG];
  expect(await valuesAt(14)).toEqual(['bank', 'contact']);
  tags = [];
  expect(await valuesAt(15)).toEqual(['bank']);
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
