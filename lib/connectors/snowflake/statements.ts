import { z } from 'zod';
import { indexBy, isPresent, pluck, required, uniqueBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { type ColumnSource, columnLineageOf, compose, type FacetSet, type Part } from '@/lib/emit/compose';
import { sortByName } from '@/lib/lineage/datasets';
import { maskSecrets } from '@/lib/openlineage/mask';
import { maskLiterals, SNOWFLAKE } from '@/lib/openlineage/mask-sql';
import { isUuid } from '@/lib/openlineage/naming';
import { runIdFor } from '../made-events';
import { cell, type TableRow, timeIn } from '../rows';

const column = z.object({ objectName: z.string(), columnName: z.string() });
const sources = z.array(column.nullable().catch(null)).catch([]);
const policies = z.array(z.object({ policyName: z.string(), policyKind: z.string().optional() })).catch([]);
const writtenColumn = z.object({ columnName: z.string(), directSources: sources, baseSources: sources, policies });
const objectSchema = z.object({
  objectDomain: z.string().catch(''),
  objectName: z.string(),
  columns: z.array(writtenColumn.nullable().catch(null)).catch([]),
});
type DataObject = z.infer<typeof objectSchema>;

const valued = z.object({ value: z.string() }).optional().catch(undefined);
const ddlSchema = objectSchema.extend({
  operationType: z.string(),
  properties: z.object({ objectName: valued, swapTargetName: valued }).catch({}),
});
const tagSchema = z.object({
  purpose: z.string().optional(),
  legal_basis: z.string().optional(),
  job: z.string().optional(),
});

const DATA = /table|view|stage|stream/i;
const LIFECYCLE: Record<string, string> = { CREATE: 'CREATE', REPLACE: 'OVERWRITE', DROP: 'DROP', UNDROP: 'CREATE' };

/** A column that holds JSON. A value that Snowflake cut short gives nothing, and the run is kept without it. */
function jsonCell(row: TableRow, name: string): unknown {
  const text = typeof row[name] === 'string' ? cell(row, name) : null;
  if (text === null || text === undefined) return text === null ? row[name] : null;
  try {
    return JSON.parse(text);
  } catch {
    if (name === 'query_tag' || text.includes('TRUNCATED')) return null;
    throw new Error(`${name} is not valid JSON`);
  }
}

/** Snowflake gives names as they are stored, so one with small letters was quoted. */
export const storedColumn = (name: string): string =>
  /^[A-Z_][A-Z0-9_$]*$|^"/.test(name) ? name : `"${name.replaceAll('"', '""')}"`;

export function objectsIn(rows: TableRow[], name: string): DataObject[] {
  return rows
    .flatMap((row) => [jsonCell(row, name)].flat())
    .flatMap((one) => objectSchema.safeParse(one).data ?? [])
    .filter(({ objectDomain }) => DATA.test(objectDomain));
}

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

/** The events of one statement, from its rows in ACCESS_HISTORY and QUERY_HISTORY. The same rows give the same bytes. */
export function statementEvents(namespace: string, rows: TableRow[]): string[] {
  const row = Object.fromEntries(rows.flatMap((one) => Object.entries(one).filter(([name]) => cell(one, name))));
  const part = ({ objectName: name, objectDomain }: DataObject, facets: FacetSet = {}): Part => ({
    namespace,
    name,
    facets: { datasetType: { datasetType: typeOf(objectDomain) }, ...facets },
  });
  const inputs = [...objectsIn(rows, 'base_objects_accessed'), ...objectsIn(rows, 'direct_objects_accessed')].map(
    (object) => part(object),
  );
  const lineageOf = ({ columns }: DataObject): [string, ColumnSource[]][] =>
    columns.filter(isPresent).map(({ columnName, directSources, baseSources }) => {
      const read = [...directSources, ...baseSources]
        .filter(isPresent)
        .map((source) => ({ namespace, name: source.objectName, field: storedColumn(source.columnName) }));
      return [storedColumn(columnName), uniqueBy(read, (one) => `${one.name} ${one.field}`)];
    });
  const modified = objectsIn(rows, 'objects_modified').map((object) =>
    part(object, { columnLineage: columnLineageOf(lineageOf(object)) }),
  );
  const outputs = indexBy(modified, ({ name }) => name);
  const ddls = rows.flatMap((one) => ddlSchema.safeParse(jsonCell(one, 'object_modified_by_ddl')).data ?? []);
  for (const ddl of ddls.filter(({ objectDomain }) => DATA.test(objectDomain))) {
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

  const datasets = { inputs: sortByName(uniqueBy(inputs, ({ name }) => name)), outputs: sortByName(outputs.values()) };
  const failed = /^(fail|incident)/i.test(cell(row, 'execution_status') ?? '');
  if (!failed && datasets.inputs.length + datasets.outputs.length === 0) return [];
  const sql = cell(row, 'query_text');
  const user = cell(row, 'user_name');
  const tag = tagSchema.safeParse(jsonCell(row, 'query_tag')).data;
  const facets = {
    jobType: { processingType: 'BATCH', integration: 'SNOWFLAKE', jobType: 'QUERY' },
    processing: tag?.purpose && { purpose: tag.purpose, legal_basis: tag.legal_basis },
  };
  const job = { namespace, name: tag?.job ?? jobNameOf(sql, [...datasets.inputs, ...datasets.outputs]), facets };
  const id = required(cell(row, 'query_id'), 'query_id');
  const run = { runId: isUuid(id) ? id : runIdFor(namespace, id), facets: { nachweis_access: user && { user } } };
  const errorMessage = failed && { message: cell(row, 'error_message') ?? 'failed', programmingLanguage: 'SQL' };
  const startedAt = timeIn(row, 'query_start_time', 'start_time');
  return [
    compose('snowflake-history', { eventType: 'START', eventTime: startedAt, job, run }),
    compose('snowflake-history', {
      eventType: failed ? 'FAIL' : 'COMPLETE',
      eventTime: timeIn(row, 'end_time', 'query_start_time', 'start_time'),
      job: { ...job, facets: { ...facets, sql: sql && { query: sql } } },
      run: { ...run, facets: { ...run.facets, errorMessage } },
      ...datasets,
    }),
  ];
}
