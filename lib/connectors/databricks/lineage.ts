import type { Store } from '@/db/store';
import { groupBy, isPresent, required, sortBy, uniqueBy } from '@/lib/base/collections';
import { HOUR_MS, isoTime } from '@/lib/base/time';
import { type ColumnSource, columnLineageOf, compose, type Named, type Part } from '@/lib/emit/compose';
import { type Message, message } from '@/lib/language/translate';
import { sortByName } from '@/lib/lineage/datasets';
import { nameKey } from '@/lib/lineage/identity';
import type { ConnectorKind, Turn } from '../connector';
import { datasetAt } from '../location';
import { type Counts, type Reading, readingOf, runIdFor, type Stretch, takeIn } from '../made-events';
import { cell, type TableRow, timeIn } from '../rows';
import { catchUp, type History, readInParts, TooMuch } from '../stretches';
import { databricksRows, workspaceOf } from './session';

export const DATABRICKS_COLUMNS = ['source_table_full_name', 'target_table_full_name'];

const LEAST_MS = 10;

export function catalogNamespace(url: string): string {
  const host = url.replace(/^\w+:\/\//, '').replace(/\/.*/, '');
  return `unitycatalog://${host.toLowerCase()}`;
}

/** The namespace of the jobs that the lineage connector reports. */
export const jobNamespace = (url: string): string => catalogNamespace(url).replace('unitycatalog', 'databricks');

/** DBFS and volumes are written with `dbfs:` or without, and belong to the workspace. */
function datasetAtPath(workspace: string, path: string): Named | null {
  const [, inside] = /^(?:dbfs:\/*|\/dbfs\/|\/)(.*?)\/?$/is.exec(path) ?? [];
  if (inside === undefined) return datasetAt(path.replace(/^file:\/(?!\/)/, 'file:///'));
  return { namespace: catalogNamespace(workspace).replace('unitycatalog', 'dbfs'), name: `/${inside}` };
}

/** One statement's rows of one system table. Its table rows and its column rows are two events of one run. */
function readStatement(workspace: string, rows: TableRow[]): Omit<Reading, 'place'> {
  const namespace = catalogNamespace(workspace);
  let fault: Message | undefined;
  const end = (row: TableRow, side: 'source' | 'target'): Named | null => {
    const name = cell(row, `${side}_table_full_name`);
    const path = cell(row, `${side}_path`);
    if (name || !path) return name ? { namespace, name } : null;
    const dataset = datasetAtPath(workspace, path);
    if (!dataset) fault = message('unread.entry', { column: `${side}_path`, entry: path });
    return dataset;
  };
  const byTarget = groupBy(rows, (row) => JSON.stringify(end(row, 'target')));
  // Another statement may name an external table by its path alone.
  const withPath = (row: TableRow, side: 'source' | 'target'): Part | null => {
    const dataset = end(row, side);
    const path = cell(row, `${side}_table_full_name`) && cell(row, `${side}_path`);
    const location = path && datasetAtPath(workspace, path);
    if (!dataset || !location) return dataset;
    return { ...dataset, facets: { symlinks: { identifiers: [{ ...location, type: 'LOCATION' }] } } };
  };
  const ends = (side: 'source' | 'target'): Part[] =>
    sortByName(uniqueBy(rows.map((row) => withPath(row, side)).filter(isPresent), nameKey));
  const outputs = ends('target').map(({ facets, ...target }) => {
    const own = sortBy(byTarget.get(JSON.stringify(target)) ?? [], (row) =>
      JSON.stringify([cell(row, 'target_column_name'), end(row, 'source'), cell(row, 'source_column_name')]),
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
    return { ...target, facets: { ...facets, columnLineage: columnLineageOf(columns) } };
  });
  const row = required(rows[0], 'row');
  const type = cell(row, 'entity_type');
  const entity = cell(row, 'entity_id');
  const user = cell(row, 'created_by');
  const name = type && entity ? `${type.toLowerCase()}.${entity}` : `adhoc.${outputs[0]?.name ?? 'read'}`;
  const event = compose('databricks-lineage', {
    eventType: 'COMPLETE',
    eventTime: timeIn(row, 'event_time'),
    job: {
      namespace: jobNamespace(workspace),
      name,
      facets: { jobType: { processingType: 'BATCH', integration: 'DATABRICKS', jobType: type ?? 'QUERY' } },
    },
    run: { runId: runIdFor(namespace, statementOf(row)), facets: { nachweis_access: user && { user } } },
    inputs: ends('source'),
    outputs,
  });
  return { events: [event], fault };
}

const statementOf = (row: TableRow): string =>
  cell(row, 'event_id') ??
  cell(row, 'statement_id') ??
  ['entity_id', 'entity_run_id', 'event_time'].map((name) => cell(row, name)).join(' ');

const labelOf = (row: TableRow): string =>
  `${'target_column_name' in row ? 'columns' : 'tables'} of ${statementOf(row)}`;

/** Takes in rows of `system.access.table_lineage` and `column_lineage`. */
export function ingestDatabricks(
  store: Store,
  source: string,
  workspace: string,
  rows: TableRow[],
  stretch?: Stretch,
): Promise<Counts> {
  const readings = Array.from(groupBy(rows, labelOf), ([place, own]) =>
    readingOf(place, () => readStatement(workspace, own)),
  );
  return takeIn(store, source, readings, stretch);
}

const COLUMNS =
  'event_id, event_time, entity_type, entity_id, entity_run_id, created_by, source_table_full_name, source_path, target_table_full_name, target_path';
const TABLES = { table_lineage: COLUMNS, column_lineage: `${COLUMNS}, source_column_name, target_column_name` };
// The tables are partitioned by day, in a zone that the session's may not be.
const WITHIN = `event_time >= :after and event_time < :before
  and event_date between date_sub(to_date(:after), 1) and date_add(to_date(:before), 1)`;

function historyOf(turn: Turn<number>): History {
  const { store, connector } = turn;
  const send = workspaceOf(turn);
  const read = async (stretch: Stretch): Promise<void> => {
    const times = { after: isoTime(stretch.from), before: isoTime(stretch.to) };
    for (const [table, columns] of Object.entries(TABLES)) {
      const statement = `select ${columns} from system.access.${table} where ${WITHIN}`;
      const rows = await databricksRows(send, turn, statement, times).catch((error) =>
        error instanceof TooMuch && stretch.to - stretch.from <= LEAST_MS ? null : Promise.reject(error),
      );
      if (rows) await ingestDatabricks(store, connector.id, connector.url, rows, stretch);
      if (stretch.to - stretch.from > LEAST_MS) continue;
      const fault = rows ? undefined : message('unread.too-large');
      await takeIn(store, connector.id, [{ place: `${table} at ${times.after}`, events: [], fault }], stretch);
    }
  };
  return { lateMs: 6 * HOUR_MS, leastMs: LEAST_MS, read };
}

export const databricksLineage: ConnectorKind<number> = {
  needs: ['warehouse', 'secret'],
  takes: ['clientId', 'since'],
  everyMs: HOUR_MS / 2,
  test: (turn) => databricksRows(workspaceOf(turn), turn, 'select event_time from system.access.table_lineage limit 1'),
  step: (turn) => catchUp(turn, historyOf(turn)).then(() => false),
  readStretch: (turn, stretch) => readInParts(historyOf(turn), stretch),
};
