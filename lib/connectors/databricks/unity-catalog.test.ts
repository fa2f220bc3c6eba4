import { expect, it } from 'vitest';
import { HOUR_MS } from '@/lib/base/time';
import { dataset, event, WAREHOUSE } from '@/lib/testing/events';
import { installation, travelTo } from '@/lib/testing/installation';
import { listening } from '@/lib/testing/receivers';
import { specViolations, storedEvents } from '../testing/spec';
import { runDue } from '../testing/turns';
import { catalogNamespace } from './lineage';

/** A stand-in for Databricks, written from its documentation. It pages by one, and throttles now and then. */
async function databricksStandIn(tables = {}) {
  const state = { objects: new Map([['theirs', { name: 'theirs' }]]), relationships: new Map(), writes: 0 };
  const results = [];
  let calls = 0;
  const url = await listening((request, response, bytes) => {
    const answer = (status, body = {}) => response.writeHead(status, { 'retry-after': '0' }).end(JSON.stringify(body));
    if (request.headers.authorization !== 'Bearer token') return answer(401);
    if (calls++ % 7 === 1) return answer(429);
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const { method } = request;
    const body = bytes.length > 0 && JSON.parse(bytes);
    if (pathname.includes('/sql/')) {
      const [after, before] = (body.parameters ?? []).map(({ value }) => value);
      if (body)
        return answer(200, {
          status: { state: 'PENDING' },
          statement_id:
            results.push(
              tables[/access\.(\w+)/.exec(body.statement)[1]].filter(
                (row) => row.event_time >= after && row.event_time < before,
              ),
            ) - 1,
        });
      const [, id, index] = /statements\/(\d+)(?:.*chunks\/(\d+))?/.exec(pathname);
      const rows = results[id];
      const at = Number(index ?? 0);
      const chunk = {
        data_array: rows.slice(at, at + 1).map(Object.values),
        next_chunk_index: at + 1 < rows.length ? at + 1 : undefined,
      };
      return answer(
        200,
        index
          ? chunk
          : {
              status: { state: 'SUCCEEDED' },
              manifest: { schema: { columns: Object.keys(rows[0] ?? {}).map((name) => ({ name })) } },
              result: chunk,
            },
      );
    }
    if (method === 'GET') {
      const at = Number(searchParams.get('page_token'));
      return answer(200, {
        external_metadata: [...state.objects.values()].slice(at, at + 1),
        next_page_token: at + 1 < state.objects.size ? String(at + 1) : '',
      });
    }
    state.writes++;
    const ends = body.source && [body.source, body.target];
    if (
      ends &&
      (!ends.some((end) => end.external_metadata) ||
        ends.some((end) => end.external_metadata && !state.objects.has(end.external_metadata.name)))
    )
      return answer(400);
    const [held, key] = pathname.includes('metadata')
      ? [state.objects, body.name ?? pathname.split('/').at(-1)]
      : [
          state.relationships,
          (ends ? ends.map((end) => Object.values(end)[0].name) : [...searchParams.values()]).join(),
        ];
    if (held.has(key) === (method === 'POST')) return answer(method === 'POST' ? 409 : 404);
    return answer(200, void (method === 'DELETE' ? held.delete(key) : held.set(key, body)));
  });
  return Object.assign(state, {
    settings: { name: 'Databricks', url, secret: 'token' },
    namespace: catalogNamespace(url),
  });
}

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

it('publishes outside nodes and edges, and reconciles only its own', async () => {
  const { api, store, send } = installation();
  const databricks = await databricksStandIn();
  const inside = (name, more) => dataset(name, { namespace: databricks.namespace, ...more });
  const columnLineage = { fields: { y: { inputFields: [{ namespace: WAREHOUSE, name: 'a', field: 'x' }] } } };
  await send(
    event('COMPLETE', { inputs: ['a'], outputs: [inside('main.s.t', { columnLineage })] }),
    event('COMPLETE', { job: 'inner', run: 2, inputs: [inside('main.s.t')], outputs: [inside('main.s.u')] }),
  );
  await api('POST /connectors', { ...databricks.settings, type: 'databricks-catalog' });
  const later = () => [travelTo(Date.now() + HOUR_MS), runDue(store)][1];
  await later().then(later);
  expect([[...databricks.relationships.values()], databricks.writes]).toMatchObject([
    [{ target: { table: { name: 'main.s.t' } }, columns: [{ source: 'x', target: 'y' }] }],
    2,
  ]);
  await send(event('COMPLETE', { run: 3, at: 5, inputs: ['b'], outputs: ['c'] })).then(later);
  expect([
    [...databricks.objects.values()].map((one) => one.properties?.dataset ?? one.name).sort(),
    databricks.relationships.size,
  ]).toEqual([['b', 'c', 'theirs'], 1]);
});
