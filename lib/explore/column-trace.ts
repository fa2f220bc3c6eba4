import { z } from 'zod';
import type { Step } from '@/db/queries/edges';
import type { Reader } from '@/db/store';
import { groupBy, pluck, sortedSet } from '@/lib/base/collections';
import { loadColumnSpelling } from '@/lib/lineage/column-spelling';
import type { ColumnTag } from '@/lib/lineage/column-tags';
import { columnTagSchema, columnTagsOf } from '@/lib/lineage/column-tags';
import type { Edge, IdentifiedEdge } from '@/lib/lineage/graph/graph';
import { walkGraph } from '@/lib/lineage/graph/graph';
import type { Identified } from '@/lib/lineage/identity';
import { nameKey, nameOf } from '@/lib/lineage/identity';
import { isHidden } from '@/lib/lineage/visibility';
import { canonicalColumn, nameSchema } from '@/lib/openlineage/naming';

/** The tag that names a column's masking policy. */
const POLICY = 'masking_policy';

const relativeSchema = z.object({
  dataset: nameSchema.extend({ id: z.string() }),
  column: z.string().nullable(),
  distance: z.int(),
  direct: z
    .boolean()
    .nullable()
    .describe('Whether values flow, rather than only steer a filter or join. Null where no emitter said.'),
  masked: z.boolean().describe('Every path to it passes a masking step'),
  tags: z.array(columnTagSchema),
  differing: z
    .array(z.string())
    .describe('The keys of the traced column’s tags that it lacks, or has only with other values'),
  unmasks: z.boolean().describe('Values flow from a column with a masking policy to one without'),
});
export type Relative = z.infer<typeof relativeSchema>;
export const columnTraceSchema = z.object({
  column: z.string(),
  tags: z.array(columnTagSchema),
  upstream: z.array(relativeSchema),
  downstream: z.array(relativeSchema),
  truncated: z.boolean(),
});
export type ColumnTrace = z.infer<typeof columnTraceSchema>;

const DEPTH = 100;
const endKey = (end: Edge['from']): string => `${nameKey(end)}\0${end.column}`;
const kinds = ({ transformations = [] }: Edge): string[] => pluck(transformations, 'type');
const carriesValues = (edge: Edge): boolean => kinds(edge).length === 0 || kinds(edge).includes('DIRECT');
const masks = ({ transformations = [] }: Edge): boolean =>
  transformations.some((one) => one.masking) && !transformations.some((one) => one.type === 'DIRECT' && !one.masking);

export async function traceColumn(db: Reader, dataset: Identified, given: string): Promise<ColumnTrace> {
  const { spell } = await loadColumnSpelling(db, [dataset.id]);
  const column = spell(dataset.id, canonicalColumn(dataset.namespace, given));
  const graph = (direction: Step['direction']): ReturnType<typeof walkGraph> =>
    walkGraph(db, { ...dataset, column, direction, depth: DEPTH });
  const up = await graph('upstream');
  const down = await graph('downstream');
  const ends = [...up.edges, ...down.edges].flatMap(({ from, to }) => [from.id, to.id]);
  const tagsOf = await columnTagsOf(db, [dataset.id, ...ends]);
  const tags = tagsOf(dataset, column);
  const start = endKey({ ...dataset, column });
  const has = (list: ColumnTag[], key: string, value?: string): boolean =>
    list.some((one) => one.key === key && one.value === (value ?? one.value));

  const relatives = (edges: IdentifiedEdge[], near: 'from' | 'to', far: 'from' | 'to'): Relative[] => {
    const reachedBy = (passable: (edge: Edge) => boolean): Set<string> => {
      const reached = new Set([start]);
      const onward = groupBy(edges.filter(passable), (edge) => endKey(edge[near]));
      for (const key of reached) for (const edge of onward.get(key) ?? []) reached.add(endKey(edge[far]));
      return reached;
    };
    const direct = reachedBy((edge) => kinds(edge).includes('DIRECT'));
    const possibly = reachedBy(carriesValues);
    const plain = reachedBy((edge) => !masks(edge));
    const exposed = reachedBy((edge) => carriesValues(edge) && !masks(edge));
    return [...groupBy(edges, (edge) => endKey(edge[far]))].flatMap(([key, [edge]]) => {
      if (!edge || key === start) return [];
      const other = { id: edge[far].id, ...nameOf(edge[far]) };
      const name = edge[far].column ?? '';
      const own = tagsOf(other, name);
      const [source, target] = far === 'to' ? [tags, own] : [own, tags];
      return {
        dataset: other,
        column: isHidden(db, other) ? null : name,
        distance: edge.distance,
        direct: direct.has(key) || (possibly.has(key) ? null : false),
        masked: !plain.has(key),
        tags: isHidden(db, other) ? [] : own,
        differing: sortedSet(
          tags.filter((one) => one.key !== POLICY && !has(own, one.key, one.value)).map((one) => one.key),
        ),
        unmasks: exposed.has(key) && has(source, POLICY) && !has(target, POLICY),
      };
    });
  };
  return {
    column,
    tags,
    upstream: relatives(up.edges, 'to', 'from'),
    downstream: relatives(down.edges, 'from', 'to'),
    truncated: up.truncated || down.truncated,
  };
}
