import { z } from 'zod';
import { selectAllDatasets } from '@/db/queries/datasets';
import { selectColumnEdgesOf, selectEdgesOf } from '@/db/queries/edges';
import { selectEnvironments } from '@/db/queries/io-sets';
import type { Reader } from '@/db/store';
import { isPresent, sortBy, sortedSet } from '@/lib/base/collections';
import { HttpError, parseInput } from '@/lib/base/http-error';
import { asOfSchema } from '@/lib/base/time';
import { ioSetsInForce } from '@/lib/lineage/graph/in-force';
import { loadSchemas } from '@/lib/lineage/schemas';
import { otherEnvironment, PRODUCTION } from '@/lib/openlineage/environment';
import type { Field } from '@/lib/openlineage/event';
import { canonicalNamespace, fullName } from '@/lib/openlineage/naming';

const side = z.string().min(1).describe('An environment, a date, or both as staging@2026-03-31');
export const diffQuerySchema = z.object({
  a: side,
  b: side,
  map: z
    .string()
    .optional()
    .describe('Lines of FROM=TO. Where "namespace/name" in A begins with FROM, it is read as TO.'),
});

const difference = { only: z.enum(['a', 'b']) };
export const diffSchema = z.object({
  edges: z.array(z.object({ ...difference, from: z.string(), to: z.string() })),
  columnEdges: z.array(z.object({ ...difference, from: z.string(), to: z.string() })),
  columns: z
    .array(z.object({ dataset: z.string(), column: z.string(), a: z.string().nullable(), b: z.string().nullable() }))
    .describe('Types. Null where that side lacks the column.'),
});
export type Diff = z.infer<typeof diffSchema>;

interface Picture {
  edges: Set<string>;
  columnEdges: Set<string>;
  schemas: Map<string, Map<string, string>>;
}

export async function listEnvironments(db: Reader): Promise<string[]> {
  return [PRODUCTION, ...sortedSet((await selectEnvironments(db)).filter(isPresent))];
}

const typesOf = (fields: Field[]): Map<string, string> => new Map(fields.map(({ name, type }) => [name, type ?? '?']));

async function pictureOf(db: Reader, given: string, rename: (name: string) => string): Promise<Picture> {
  const [name = '', moment] = /^\d/.test(given) ? [PRODUCTION, given] : given.split('@');
  const known = await listEnvironments(db);
  if (!known.includes(name))
    throw new HttpError(400, 'refusal.choice', { field: 'environment', value: name, allowed: known.join(', ') });
  const environment = otherEnvironment(name);
  const asOf = moment === undefined ? undefined : parseInput(asOfSchema, moment);
  const ioSets = (await ioSetsInForce(db, environment, asOf)).map(({ id }) => id);
  const rows = await selectAllDatasets(db, environment);
  const names = new Map(
    rows.filter((row) => !db.visibility.hides(row.namespace)).map((row) => [row.id, rename(fullName(row))]),
  );
  const pair = (from: string, to: string, fromColumn = '', toColumn = ''): string[] =>
    names.has(from) && names.has(to) ? [JSON.stringify([names.get(from) + fromColumn, names.get(to) + toColumn])] : [];
  const schemas = [...(await loadSchemas(db, rows, asOf))].filter(([id]) => names.has(id));
  return {
    edges: new Set((await selectEdgesOf(db, ioSets)).flatMap(({ from, to }) => pair(from, to))),
    columnEdges: new Set(
      (await selectColumnEdgesOf(db, ioSets)).flatMap((one) =>
        pair(one.from, one.to, `#${one.fromColumn}`, `#${one.toColumn ?? '*'}`),
      ),
    ),
    schemas: new Map(schemas.map(([id, fields]) => [names.get(id) ?? '', typesOf(fields)])),
  };
}

function renamer(map: string = ''): (name: string) => string {
  const rules = map
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .map((line) => {
      const [, from, to] = /^(.+?)\s*=\s*(.+)$/.exec(line) ?? [];
      if (!from || !to) throw new HttpError(400, 'refusal.map', { line });
      return { from: canonicalNamespace(from), to: canonicalNamespace(to) };
    });
  const longestFirst = sortBy(rules, ({ from }) => -from.length);
  return (name) => {
    const rule = longestFirst.find(({ from }) => name.startsWith(from));
    return rule ? rule.to + name.slice(rule.from.length) : name;
  };
}

/** Columns are compared where both sides know the dataset's schema. */
export async function diffLineage(db: Reader, query: z.infer<typeof diffQuerySchema>): Promise<Diff> {
  const a = await pictureOf(db, query.a, renamer(query.map));
  const b = await pictureOf(db, query.b, (name) => name);
  const differing = (list: 'edges' | 'columnEdges'): Diff['edges'] =>
    sortedSet([...a[list], ...b[list]])
      .filter((key) => a[list].has(key) !== b[list].has(key))
      .map((key) => {
        const [from, to] = JSON.parse(key);
        return { only: a[list].has(key) ? 'a' : 'b', from, to };
      });
  const columns = sortBy(a.schemas, ([dataset]) => dataset).flatMap(([dataset, left]) => {
    const right = b.schemas.get(dataset) ?? left;
    return sortedSet([...left.keys(), ...right.keys()])
      .map((column) => ({ dataset, column, a: left.get(column) ?? null, b: right.get(column) ?? null }))
      .filter((one) => one.a !== one.b);
  });
  return { edges: differing('edges'), columnEdges: differing('columnEdges'), columns };
}
