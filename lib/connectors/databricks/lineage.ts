import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '@/db/store';
import { groupBy, isPresent, required, sameJson, sortBy, uniqueBy } from '@/lib/base/collections';
import { HOUR_MS, isoTime } from '@/lib/base/time';
import { type ColumnSource, columnLineageOf, compose, type Named, splitName } from '@/lib/emit/compose';
import { sortByName } from '@/lib/lineage/datasets';
import { nameKey } from '@/lib/lineage/identity';
import { type ConnectorKind, nextWindow, type Turn } from '../connector';
import { bearer, call } from '../http';
import { type Counts, ingestMade, runIdFor } from '../made-events';
import { cell, convertEach, type TableRow, tableRows, timeIn } from '../rows';

export const DATABRICKS_COLUMNS = ['source_table_full_name', 'target_table_full_name'];

const LATE_MS = 6 * HOUR_MS;

export function catalogNamespace(url: string): string {
  const host = url.replace(/^\w+:\/\//, '').replace(/\/.*/, '');
  return `unitycatalog://${host.toLowerCase()}`;
}

/** One statement's rows of one system table. Its table rows and its column rows are two events of one run. */
function statementEvent(namespace: string, rows: TableRow[]): string {
  const end = (row: TableRow, side: 'source' | 'target'): Named | undefined => {
    const name = cell(row, `${side}_table_full_name`);
    const path = cell(row, `${side}_path`);
    return name ? { namespace, name } : path ? splitName(path) : undefined;
  };
  const ends = (side: 'source' | 'target'): Named[] =>
    sortByName(uniqueBy(rows.map((row) => end(row, side)).filter(isPresent), nameKey));
  const outputs = ends('target').map((target) => {
    const own = sortBy(
      rows.filter((row) => sameJson(end(row, 'target'), target)),
      (row) => JSON.stringify([cell(row, 'target_column_name'), end(row, 'source'), cell(row, 'source_column_name')]),
    );
    const byColumn = groupBy(own, (row) => cell(row, 'target_column_name'));
    const columns = Array.from(byColumn, ([column, sources]): [string, ColumnSource[]] => [
      column ?? '',
      sources.flatMap((row) => {
        const source = end(row, 'source');
        const field = cell(row, 'source_column_name');
        return column && source && field ? { ...source, field } : [];
      }),
    ]);
    return { ...target, facets: { columnLineage: columnLineageOf(columns) } };
  });
  const row = required(rows[0], 'row');
  const type = cell(row, 'entity_type');
  const entity = cell(row, 'entity_id');
  const user = cell(row, 'created_by');
  const name = type && entity ? `${type.toLowerCase()}.${entity}` : `adhoc.${outputs[0]?.name ?? 'read'}`;
  return compose('databricks-lineage', {
    eventType: 'COMPLETE',
    eventTime: timeIn(row, 'event_time'),
    job: {
      namespace: namespace.replace('unitycatalog', 'databricks'),
      name,
      facets: { jobType: { processingType: 'BATCH', integration: 'DATABRICKS', jobType: type ?? 'QUERY' } },
    },
    run: { runId: runIdFor(namespace, statementOf(row)), facets: { nachweis_access: user && { user } } },
    inputs: ends('source'),
    outputs,
  });
}

const statementOf = (row: TableRow): string =>
  cell(row, 'event_id') ??
  cell(row, 'statement_id') ??
  ['entity_id', 'entity_run_id', 'event_time'].map((name) => cell(row, name)).join(' ');

const labelOf = (row: TableRow): string =>
  `${'target_column_name' in row ? 'columns' : 'tables'} of ${statementOf(row)}`;

/** Takes in rows of `system.access.table_lineage` and `column_lineage`. */
export async function ingestDatabricks(
  store: Store,
  source: string,
  workspace: string,
  rows: TableRow[],
): Promise<Counts> {
  const statements = groupBy(rows, labelOf);
  const { events, problems } = convertEach(statements, (own) => [statementEvent(catalogNamespace(workspace), own)]);
  const counts = await ingestMade(store, source, events);
  return { ...counts, refusals: [...problems, ...counts.refusals] };
}

/** Runs a statement through the SQL statement API, which is polled until it ends and pages by chunk. */
async function databricksRows(
  { connector: { url, warehouse }, secret }: Turn<number>,
  statement: string,
  values: Record<string, string> = {},
): Promise<TableRow[]> {
  const send = async (method: string, path: string, body?: object): Promise<ReturnType<typeof JSON.parse>> =>
    JSON.parse((await call(`${url}/api/2.0/sql/statements${path}`, method, bearer(secret), body)).text);
  const parameters = Object.entries(values).map(([name, value]) => ({ name, value, type: 'TIMESTAMP' }));
  let answer = await send('POST', '', {
    warehouse_id: warehouse,
    statement,
    parameters,
    wait_timeout: '20s',
    disposition: 'INLINE',
    format: 'JSON_ARRAY',
  });
  const path = `/${encodeURIComponent(answer.statement_id)}`;
  for (let wait = 100; /^(PENDING|RUNNING)$/.test(answer.status.state); wait = Math.min(2 * wait, 5000))
    answer = await sleep(wait).then(() => send('GET', path));
  if (answer.status.state !== 'SUCCEEDED' || answer.manifest.truncated)
    throw new Error(`Databricks: ${answer.status.error?.message ?? 'the statement was cut short'}`);

  let rows: unknown[][] = [];
  for (
    let chunk = answer.result;
    chunk;
    chunk = chunk.next_chunk_index && (await send('GET', `${path}/result/chunks/${Number(chunk.next_chunk_index)}`))
  )
    rows = rows.concat(chunk.data_array ?? []);
  return tableRows(answer.manifest.schema.columns, rows);
}

const COLUMNS =
  'event_id, event_time, entity_type, entity_id, entity_run_id, created_by, source_table_full_name, source_path, target_table_full_name, target_path';

export const databricksLineage: ConnectorKind<number> = {
  needs: ['warehouse', 'secret'],
  takes: ['since'],
  everyMs: HOUR_MS / 2,
  test: (turn) => databricksRows(turn, 'select event_time from system.access.table_lineage limit 1'),
  async step(turn) {
    const { from, to, more } = nextWindow(turn, LATE_MS);
    const problems: string[] = [];
    // An inline result holds 25 MiB at most, so a window is read an hour at a time.
    for (let start = from; start < to; start += HOUR_MS) {
      const window = { after: isoTime(start), before: isoTime(Math.min(start + HOUR_MS, to)) };
      for (const source of [
        ' from system.access.table_lineage',
        ', source_column_name, target_column_name from system.access.column_lineage',
      ]) {
        const statement = `select ${COLUMNS}${source} where event_time >= :after and event_time < :before`;
        const rows = await databricksRows(turn, statement, window);
        const { refusals } = await ingestDatabricks(turn.store, turn.connector.id, turn.connector.url, rows);
        problems.push(...refusals.slice(0, 1));
      }
    }
    await turn.save(to, [isoTime(to), ...problems.slice(0, 1)].join('; '));
    return more;
  },
};
