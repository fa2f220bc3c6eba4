import { z } from 'zod';
import { indexBy, isPresent, pluck, uniqueBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import { type ColumnSource, columnLineageOf, compose, type FacetSet, type Named, type Part } from '@/lib/emit/compose';
import { sortByName } from '@/lib/lineage/datasets';
import { nameKey } from '@/lib/lineage/identity';
import { maskSecrets } from '@/lib/openlineage/mask';
import { maskLiterals, SNOWFLAKE } from '@/lib/openlineage/mask-sql';
import { isUuid } from '@/lib/openlineage/naming';
import { type Reading, runIdFor } from '../made-events';
import { cell, type TableRow, timeIn } from '../rows';
import { type DataObject, ddlsIn, jsonCell, listedIn, storedColumn } from './objects';

const tagSchema = z.object({
  purpose: z.string().optional(),
  legal_basis: z.string().optional(),
  job: z.string().optional(),
});

const LIFECYCLE: Record<string, string> = { CREATE: 'CREATE', REPLACE: 'OVERWRITE', DROP: 'DROP', UNDROP: 'CREATE' };

const WRITES = /^(insert|merge|update|delete|create|copy|call|truncate|execute|alter|drop)\b/;
const NEVER_RAN = /compilation error|syntax error|execution cancell?ed|access control error/i;

/** Statements that differ only in their literals and comments are one job. */
function jobNameOf(sql: string | undefined, datasets: Part[]): string {
  const shape =
    sql &&
    maskSecrets(maskLiterals(sql, [SNOWFLAKE]))
      .replace(/--[^\n]*|\/\*.*?\*\//gs, ' ')
      .replace(/'•••'|•••|\b\d+(\.\d+)?\b/g, '?')
      .replace(/\?(\s*,\s*\?)+/g, '?')
      .replace(/\s+/g, ' ')
      .trim()
      .toLowerCase();
  return shape
    ? `${shape.slice(0, 60).trim()} #${digest(shape).slice(0, 8)}`
    : `${datasets.at(-1)?.name ?? 'statement'} #${digest(pluck(datasets, 'name')).slice(0, 8)}`;
}

const typeOf = (domain: string): string =>
  /view/i.test(domain) ? 'VIEW' : /table/i.test(domain) ? 'TABLE' : domain.toUpperCase();

export interface Statement extends Omit<Reading, 'place'> {
  job: Named;
  /** It failed, and nothing in it speaks of a pipeline: a typo, a missing right, a query that was given up. */
  isSlip: boolean;
}

export const runIdOf = (namespace: string, queryId: string): string =>
  isUuid(queryId) ? queryId.toLowerCase() : runIdFor(namespace, queryId);

/**
 * The events of one statement, from its rows in ACCESS_HISTORY and QUERY_HISTORY. The same rows give the same bytes.
 * `jobNames` has the runs that are stored already: one that came without its text stays one run when that follows.
 */
export function readStatement(
  namespace: string,
  rows: TableRow[],
  jobNames: Map<string | null, string | null>,
): Statement {
  const row = Object.fromEntries(rows.flatMap((one) => Object.entries(one).filter(([name]) => cell(one, name))));
  const part = ({ objectName: name, objectDomain }: DataObject, facets: FacetSet = {}): Part => ({
    namespace,
    name,
    facets: { datasetType: { datasetType: typeOf(objectDomain) }, ...facets },
  });
  const based = listedIn(rows, 'base_objects_accessed');
  const direct = listedIn(rows, 'direct_objects_accessed');
  const written = listedIn(rows, 'objects_modified');
  const inputs = [
    ...[...based.objects, ...direct.objects].map((object) => part(object)),
    ...based.places,
    ...direct.places,
  ];
  const lineageOf = ({ columns }: DataObject): [string, ColumnSource[]][] =>
    columns.filter(isPresent).map(({ columnName, directSources, baseSources }) => {
      const read = [...directSources, ...baseSources]
        .filter(isPresent)
        .map((source) => ({ namespace, name: source.objectName, field: storedColumn(source.columnName) }));
      return [storedColumn(columnName), uniqueBy(read, (one) => `${one.name} ${one.field}`)];
    });
  const modified = written.objects.map((object) => part(object, { columnLineage: columnLineageOf(lineageOf(object)) }));
  const outputs = indexBy(modified, ({ name }) => name);
  for (const ddl of ddlsIn(rows)) {
    const renamed = ddl.properties.objectName?.value;
    const swapped = ddl.properties.swapTargetName?.value;
    const state = renamed ? 'RENAME' : swapped ? 'OVERWRITE' : (LIFECYCLE[ddl.operationType] ?? 'ALTER');
    const objectName = renamed ?? ddl.objectName;
    const facets = {
      ...outputs.get(objectName)?.facets,
      lifecycleStateChange: {
        lifecycleStateChange: state,
        previousIdentifier: renamed && { namespace, name: ddl.objectName },
      },
      // Each table of a swap now holds what the other did.
      lineage: swapped && { inputs: [{ type: 'DATASET', namespace, name: swapped }] },
    };
    outputs.set(objectName, part({ ...ddl, objectName }, facets));
  }

  const inOrder = (parts: Part[]): Part[] => sortByName(uniqueBy(parts, nameKey));
  const datasets = { inputs: inOrder(inputs), outputs: inOrder([...outputs.values(), ...written.places]) };
  const failed = /^(fail|incident)/i.test(cell(row, 'execution_status') ?? '');
  const sql = cell(row, 'query_text');
  const user = cell(row, 'user_name');
  const tag = tagSchema.safeParse(jsonCell(row, 'query_tag')).data;
  const facets = {
    jobType: { processingType: 'BATCH', integration: 'SNOWFLAKE', jobType: 'QUERY' },
    processing: tag?.purpose && { purpose: tag.purpose, legal_basis: tag.legal_basis },
  };
  const id = cell(row, 'query_id');
  const runId = id && runIdOf(namespace, id);
  const name = jobNames.get(runId ?? null) ?? tag?.job ?? jobNameOf(sql, [...datasets.inputs, ...datasets.outputs]);
  const job = { namespace, name, facets };
  const [fault] = [...written.faults, ...based.faults, ...direct.faults];
  const touchesNothing = datasets.inputs.length + datasets.outputs.length === 0;
  if (touchesNothing && !failed && !fault) return { job, isSlip: false, events: [] };
  if (!runId) throw new HttpError(400, 'unread.missing', { column: 'query_id' });
  const run = { runId, facets: { nachweis_access: user && { user } } };
  const errorMessage = failed && { message: cell(row, 'error_message') ?? 'failed', programmingLanguage: 'SQL' };
  const startedAt = timeIn(row, 'query_start_time', 'start_time');
  const events = [
    compose('snowflake-history', { eventType: 'START', eventTime: startedAt, job, run }),
    compose('snowflake-history', {
      eventType: failed ? 'FAIL' : 'COMPLETE',
      eventTime: timeIn(row, 'end_time', 'query_start_time', 'start_time'),
      job: { ...job, facets: { ...facets, sql: sql && { query: sql } } },
      run: { ...run, facets: { ...run.facets, errorMessage } },
      ...datasets,
    }),
  ];
  const wasWriting = WRITES.test(job.name) && !NEVER_RAN.test(cell(row, 'error_message') ?? '');
  return { job, events, fault, isSlip: failed && touchesNothing && !tag?.job && !tag?.purpose && !wasWriting };
}
