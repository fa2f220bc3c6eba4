import { expect, it } from 'vitest';
import { installation, travelTo } from '@/lib/testing/installation';
import { databricksStandIn } from '../testing/databricks';
import { specViolations, storedEvents } from '../testing/spec';
import { runDue } from '../testing/turns';
import { ingestDatabricks } from './lineage';

const edge = (id, event_time, more) => ({
  event_id: id,
  event_time,
  source_table_full_name: 'main.s.a',
  target_table_full_name: `main.s.${id}`,
  ...more,
});
const connect = (api, { settings }, more) =>
  api('POST /connectors', { ...settings, type: 'databricks-lineage', warehouse: 'w', since: '2026-03-02', ...more });

it('reads table and column lineage from the system tables, and adds nothing twice', async () => {
  travelTo('2026-03-02T02:00:00Z');
  const { api, store } = installation();
  const row = (from) => ({
    event_id: 'e1',
    event_time: '2026-03-02T01:30:00.000Z',
    entity_type: 'JOB',
    entity_id: '7',
    created_by: 'etl@example.com',
    source_table_full_name: from,
    target_table_full_name: 'main.s.c',
  });
  const databricks = await databricksStandIn({
    table_lineage: [row('main.s.a'), row('main.s.b')],
    column_lineage: [{ ...row('main.s.a'), source_column_name: 'x', target_column_name: 'y' }],
  });
  await api('POST /connectors', {
    ...databricks.settings,
    type: 'databricks-lineage',
    warehouse: 'w',
    since: '2026-03-02',
  });
  await runDue(store);
  travelTo('2026-03-02T03:00:00Z');
  await runDue(store);
  const graph = async (column) =>
    (await api(`GET /lineage/graph?namespace=${databricks.namespace}&name=main.s.c&column=${column}`)).edges.map(
      ({ from }) => from.column ?? from.name,
    );
  expect([await graph(''), await graph('y'), await api('GET /runs')]).toMatchObject([
    ['main.s.a', 'main.s.b'],
    ['x'],
    [{ job: { name: 'job.7' }, user: 'etl@example.com' }],
  ]);
  const events = await storedEvents(api);
  expect([events.length, specViolations(events)]).toEqual([2, []]);
});

it('names volumes, DBFS and a bucket’s root, and keeps the table edges beside a path that it cannot name', async () => {
  const { api, store } = installation();
  const paths = [
    '/Volumes/main/s/v/in/',
    'dbfs:/Volumes/main/s/v/in',
    'dbfs:/mnt/x',
    '/dbfs/mnt/x',
    's3://lake',
    'what',
  ];
  const { refusals } = await ingestDatabricks(store, 'databricks', 'dbc.example.com', [
    edge('t', '2026-03-02T01:00:00Z'),
    ...paths.map((source_path) => edge('t', '2026-03-02T01:00:00Z', { source_table_full_name: null, source_path })),
  ]);
  const { edges } = await api('GET /lineage/graph?namespace=unitycatalog://dbc.example.com&name=main.s.t');
  expect([edges.map(({ from }) => `${from.namespace} ${from.name}`).sort(), refusals]).toEqual([
    [
      'dbfs://dbc.example.com /Volumes/main/s/v/in',
      'dbfs://dbc.example.com /mnt/x',
      's3://lake /',
      'unitycatalog://dbc.example.com main.s.a',
    ],
    [expect.stringContaining('source_path has what')],
  ]);
});

it('splits a busy hour, and keeps its place after every part', async () => {
  travelTo('2026-03-02T04:00:00Z');
  const { api, store } = installation();
  const rows = [5, 15, 25, 35, 45, 55].map((minute) =>
    edge(`e${minute}`, new Date(Date.UTC(2026, 2, 2, 1, minute)).toISOString()),
  );
  const databricks = await databricksStandIn({ table_lineage: rows });
  databricks.mostRows = 2;
  databricks.onStatement = (after) => after >= Date.parse('2026-03-02T02:00:00Z') && 'fail';
  await connect(api, databricks);
  await runDue(store);
  const [{ progress, error }] = await api('GET /connectors');
  expect([(await api('GET /runs')).length, progress >= '2026-03-02T02', error]).toEqual([
    6,
    true,
    expect.stringContaining('500'),
  ]);
});

it('notes a moment that no result can hold, and goes on behind it', async () => {
  travelTo('2026-03-02T00:00:00.200Z');
  const { api, store } = installation();
  const rows = [...['a', 'b'].map((id) => edge(id, '2026-03-02T00:00:00.001Z')), edge('c', '2026-03-02T00:00:00.150Z')];
  const databricks = await databricksStandIn({ table_lineage: rows });
  databricks.mostRows = 1;
  const { id } = await connect(api, databricks);
  await runDue(store);
  const counts = async () => [(await api('GET /runs')).length, (await api('GET /unread-rows')).length];
  expect(await counts()).toEqual([1, 1]);
  databricks.mostRows = 2;
  await api(`POST /sources/${id}/read-again`);
  await runDue(store);
  expect(await counts()).toEqual([3, 0]);
});

it('signs in as a service principal, and renews its token on the way', async () => {
  travelTo('2026-03-04T00:00:00Z');
  const { api, store } = installation();
  const databricks = await databricksStandIn({ table_lineage: [edge('t', '2026-03-03T01:00:00Z')] });
  databricks.tokens.clear();
  databricks.onStatement = () => databricks.tokens.size === 1 && travelTo(Date.now() + 3_600_000);
  await connect(api, databricks, { clientId: 'principal', secret: 'dose123' });
  await runDue(store);
  expect([(await api('GET /runs')).length, await api('GET /connectors')]).toMatchObject([1, [{ error: null }]]);
  const { id } = await connect(api, databricks, { clientId: 'principal', secret: 'wrong' });
  await expect(api(`POST /connectors/${id}/test`)).rejects.toThrow(/credentials were refused.*invalid_client/);
});

it('an external table and its path are one dataset', async () => {
  const { api, store } = installation();
  await ingestDatabricks(store, 'databricks', 'dbc.example.com', [
    edge('w', '2026-03-02T01:00:00Z', { target_table_full_name: null, target_path: 's3://lake/t' }),
    edge('r', '2026-03-02T02:00:00Z', { source_table_full_name: 'main.ext.t', source_path: 's3://lake/t/' }),
  ]);
  const { edges } = await api('GET /lineage/graph?namespace=unitycatalog://dbc.example.com&name=main.s.r&depth=2');
  expect(edges.map(({ from }) => from.name).sort()).toEqual(['main.ext.t', 'main.s.a']);
});
