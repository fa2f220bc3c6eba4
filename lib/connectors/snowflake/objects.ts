import { z } from 'zod';
import { isPresent } from '@/lib/base/collections';
import type { Named } from '@/lib/emit/compose';
import { type Message, message } from '@/lib/language/translate';
import { datasetAt } from '../location';
import { cell, type TableRow } from '../rows';

// The JSON columns of ACCESS_HISTORY.

/** What Snowflake puts in the place of a name that did not fit into the row. */
const TRUNCATED = 'TRUNCATED';

const whole = z.string().refine((name) => name !== TRUNCATED);
const column = z.object({ objectName: whole, columnName: whole });
const sources = z.array(column.nullable().catch(null)).catch([]);
const policies = z.array(z.object({ policyName: z.string(), policyKind: z.string().optional() })).catch([]);
const writtenColumn = z.object({ columnName: whole, directSources: sources, baseSources: sources, policies });
const objectSchema = z.object({
  objectDomain: z.string().catch(''),
  objectName: whole,
  columns: z.array(writtenColumn.nullable().catch(null)).catch([]),
});
export type DataObject = z.infer<typeof objectSchema>;

const placesSchema = z.object({ location: z.string().optional(), locations: z.array(z.string()).default([]) });
const valued = z.object({ value: z.string() }).optional().catch(undefined);
const ddlSchema = objectSchema.extend({
  operationType: z.string(),
  properties: z.object({ objectName: valued, swapTargetName: valued }).catch({}),
});
type Ddl = z.infer<typeof ddlSchema>;

const holdsData = ({ objectDomain }: DataObject): boolean => /table|view|stage|stream/i.test(objectDomain);

/** Snowflake gives names as they are stored, so one with small letters was quoted. */
export const storedColumn = (name: string): string =>
  /^[A-Z_][A-Z0-9_$]*$|^"/.test(name) ? name : `"${name.replaceAll('"', '""')}"`;

/** Undefined if the cell is no JSON. */
export function jsonCell(row: TableRow, name: string): unknown {
  if (typeof row[name] !== 'string') return row[name] ?? null;
  try {
    return JSON.parse(cell(row, name) ?? 'null');
  } catch {
    return undefined;
  }
}

export interface Listed {
  objects: DataObject[];
  /** Buckets and folders that a COPY, PUT or GET names directly. */
  places: Named[];
  /** Why the two may be incomplete. */
  faults: Message[];
}

export function listedIn(rows: TableRow[], column: string): Listed {
  const listed: Listed = { objects: [], places: [], faults: [] };
  for (const row of rows) {
    const entries = jsonCell(row, column);
    const isCut = JSON.stringify(entries ?? row[column] ?? '').includes(entries ? `"${TRUNCATED}"` : TRUNCATED);
    if (isCut) listed.faults.push(message('unread.truncated', { column }));
    else if (entries === undefined) listed.faults.push(message('unread.json', { column }));
    for (const entry of [entries ?? []].flat()) {
      const object = objectSchema.safeParse(entry).data;
      const { location, locations = [] } = placesSchema.safeParse(entry).data ?? {};
      const places = [location, ...locations].filter(isPresent).map(datasetAt);
      if (object && holdsData(object)) listed.objects.push(object);
      listed.places.push(...places.filter(isPresent));
      if (!object && !isCut && (places.length === 0 || places.includes(null)))
        listed.faults.push(message('unread.entry', { column, entry: JSON.stringify(entry) }));
    }
  }
  return listed;
}

export function ddlsIn(rows: TableRow[]): Ddl[] {
  return rows
    .flatMap((row) => ddlSchema.safeParse(jsonCell(row, 'object_modified_by_ddl')).data ?? [])
    .filter(holdsData);
}
