import { z } from 'zod';
import type { IoSetRow } from '@/db/queries/io-sets';
import type { Reader } from '@/db/store';
import { groupBy, pluck, required, sortBy, sumOf, uniqueBy, uniqueById } from '@/lib/base/collections';
import { asOfSchema, isoTime } from '@/lib/base/time';
import { foldNamespace } from '@/lib/openlineage/fold-systems';
import { canonicalColumn, nameSchema } from '@/lib/openlineage/naming';
import { storable } from '@/lib/openlineage/text';
import { findDataset, firstDataset } from '../datasets';
import { identifyDataset, nameOf } from '../identity';
import { observedRuns } from '../io-set';
import { type GraphSource, graphAt } from './source';
import { columnHops, datasetHops, type Hop, type Node, nodeKey } from './steps';

export const graphQuerySchema = nameSchema.extend({
  direction: z.enum(['upstream', 'downstream']).default('upstream'),
  depth: z.coerce.number().int().min(1).default(10),
  column: z.string().optional(),
  asOf: asOfSchema.optional(),
});
export type GraphQuery = z.infer<typeof graphQuerySchema>;

const end = nameSchema.extend({
  id: z.string().optional().describe('Only on a hidden dataset, which has no name'),
  hidden: z.boolean().optional(),
  column: z.string().optional(),
});
const edgeSchema = z.object({
  from: end,
  to: end,
  job: nameSchema.nullable().describe('Null where a DatasetEvent stated the edge'),
  distance: z.int(),
  runs: z.int(),
  failedRuns: z.int(),
  declared: z.boolean().describe('It was stated, and no run has been seen to have it'),
  attempted: z.boolean().describe('Only failed runs had this edge'),
  firstSeen: z.string(),
  lastSeen: z.string(),
  transformations: z
    .array(z.object({ type: z.string(), subtype: z.string().nullable(), masking: z.boolean() }))
    .optional(),
});
export const graphSchema = z.object({
  edges: z.array(edgeSchema),
  truncated: z.boolean().describe('More edges lie beyond the depth or the size limit'),
});
export type Edge = z.infer<typeof edgeSchema>;
export type Graph = z.infer<typeof graphSchema>;

const MAX_HOPS = 50_000;

type Reached = Hop & { distance: number };

/** Breadth first, and each node once: distances are the shortest, and a cycle ends. */
async function walk(
  db: Reader,
  start: Node,
  query: GraphQuery & { source: GraphSource },
): Promise<{ hops: Reached[]; truncated: boolean }> {
  const hops: Reached[] = [];
  const visited = new Set([nodeKey(start)]);
  let frontier = [start];
  for (let distance = 1; frontier.length > 0; distance++) {
    const room = distance > query.depth ? 0 : MAX_HOPS - hops.length;
    const step =
      start.column === undefined ? await datasetHops(frontier, query, room + 1) : await columnHops(db, frontier, query);
    for (const hop of step.slice(0, room)) hops.push({ ...hop, distance });
    if (step.length > room) return { hops, truncated: true };
    const reached = step.map((hop) => (query.direction === 'upstream' ? hop.from : hop.to));
    frontier = uniqueBy(reached, nodeKey).filter((node) => !visited.has(nodeKey(node)));
    for (const node of frontier) visited.add(nodeKey(node));
  }
  return { hops, truncated: false };
}

type Counts = Pick<Edge, 'runs' | 'declared' | 'failedRuns' | 'attempted' | 'firstSeen' | 'lastSeen'>;

function countsOf(ioSets: IoSetRow[]): Counts {
  return {
    runs: observedRuns(ioSets),
    failedRuns: sumOf(ioSets, 'failedRuns'),
    declared: ioSets.every((one) => one.isStatic),
    attempted: ioSets.every((one) => one.failedRuns === one.runs),
    firstSeen: isoTime(Math.min(...ioSets.map((one) => one.firstSeen))),
    lastSeen: isoTime(Math.max(...ioSets.map((one) => one.lastSeen))),
  };
}

export type IdentifiedEdge = Edge & Record<'from' | 'to', { id: string }>;

export async function queryGraph(db: Reader, query: GraphQuery): Promise<Graph> {
  const { edges, truncated } = await walkGraph(db, query);
  const named = ({ id: _, ...end }: IdentifiedEdge['from']): Edge['from'] => end;
  return { edges: edges.map((edge) => ({ ...edge, from: named(edge.from), to: named(edge.to) })), truncated };
}

/** The same with the id of each dataset. */
export async function walkGraph(
  db: Reader,
  query: GraphQuery,
): Promise<{ edges: IdentifiedEdge[]; truncated: boolean }> {
  const dataset = await findDataset(db, query);
  const column =
    query.column === undefined ? undefined : canonicalColumn(foldNamespace(query.namespace), storable(query.column));
  const source = await graphAt(db, query.asOf, dataset.environment);
  // The name may have belonged to another dataset then.
  const own = (await firstDataset(db, [identifyDataset(query).id]))?.id ?? dataset.id;
  const { id } = (await source.datasets([own]))(own);
  const { hops, truncated } = await walk(db, { id, column }, { ...query, source });
  const resolve = await source.datasets(hops.flatMap(({ from, to }) => [from.id, to.id]));
  const jobs = await source.jobs(pluck(hops, 'ioSet'));

  const same = groupBy(hops, ({ from, to, ioSet }) => JSON.stringify([from, to, ioSet.jobId]));
  const edges = Array.from(same.values(), (group): IdentifiedEdge => {
    const { from, to, ioSet, distance } = required(group[0], 'edge');
    const text = (value: unknown): string => JSON.stringify(value);
    const transformations = group.flatMap((hop) => hop.transformations ?? []);
    return {
      from: { ...nameOf(resolve(from.id)), column: from.column, id: from.id },
      to: { ...nameOf(resolve(to.id)), column: to.column, id: to.id },
      job: jobs.get(ioSet.jobId) ?? null,
      distance,
      ...countsOf(uniqueById(pluck(group, 'ioSet'))),
      transformations: column === undefined ? undefined : sortBy(uniqueBy(transformations, text), text),
    };
  });
  const ends = ({ from, to, job }: Edge): string => JSON.stringify([from, to, job]);
  return { edges: sortBy(edges, (edge) => edge.distance, ends), truncated };
}
