import { z } from 'zod';
import { selectDatasets } from '@/db/queries/datasets';
import { selectColumnEdgesOf, selectEdgesOf } from '@/db/queries/edges';
import { selectJobs } from '@/db/queries/jobs';
import type { Reader } from '@/db/store';
import { groupBy, idsOf, pluck, sortBy, uniqueBy } from '@/lib/base/collections';
import { resolveDatasets } from '@/lib/lineage/datasets';
import { ioSetsInForce } from '@/lib/lineage/graph/in-force';
import { lacksHost } from '@/lib/openlineage/fold-systems';
import { namePattern } from '@/lib/openlineage/name-pattern';
import { fullName, type Name } from '@/lib/openlineage/naming';
import type { Connector } from '../connector';
import { catalogNamespace, jobNamespace } from './lineage';

// Every user of the Databricks account may browse what is published, so this says as little as it can.

const endSchema = z.object({
  id: z.string(),
  namespace: z.string(),
  name: z.string(),
  external: z.boolean().describe('It becomes an external metadata object'),
});
export type PublishedEnd = z.infer<typeof endSchema>;

export const publishedEdgeSchema = z.object({
  from: endSchema,
  to: endSchema,
  columns: z.array(z.object({ source: z.string(), target: z.string() })),
});
export type PublishedEdge = z.infer<typeof publishedEdgeSchema>;

/** Code on a cluster sees volumes and DBFS as local files. */
const isDatabricks = ({ namespace, name }: Name): boolean =>
  /^(unitycatalog|dbfs)(:|$)/.test(namespace) || (/^file(:|$)/.test(namespace) && /^\/?(Volumes|dbfs)\//.test(name));

/** The current edges between a table of this workspace and a dataset outside Databricks, and those that `beyond` adds. */
export async function publicationOf(db: Reader, { url, pattern, beyond }: Connector): Promise<PublishedEdge[]> {
  const inForce = await ioSetsInForce(db, null, undefined);
  // Databricks knows what it has told us.
  const told = (await selectJobs(db, pluck(inForce, 'jobId'))).filter((job) => job.namespace === jobNamespace(url));
  const toldIds = new Set<string | null>(idsOf(told));
  const ioSets = idsOf(inForce.filter(({ jobId }) => !toldIds.has(jobId)));
  const edges = (await selectEdgesOf(db, ioSets)).filter(({ from, to }) => from !== to);
  const ids = edges.flatMap(({ from, to }) => [from, to]);
  const resolve = await resolveDatasets(db, ids);
  const names = groupBy(await selectDatasets(db, 'rootId', ids), ({ rootId }) => rootId);

  /** Null for what is Databricks' own and no table of this workspace: a volume, or another workspace's table. */
  const endOf = (id: string): PublishedEnd | null => {
    const own = (names.get(id) ?? []).filter(isDatabricks);
    const table =
      own.find(({ namespace }) => namespace === catalogNamespace(url)) ??
      own.find(({ namespace }) => namespace.startsWith('unitycatalog') && lacksHost(namespace));
    if (own.length > 0 && !table) return null;
    const { namespace, name } = table ?? resolve(id);
    return { id, namespace, name, external: !table };
  };
  const fits = namePattern(pattern ?? '*');
  const isBeyond = beyond ? namePattern(beyond) : (): boolean => false;
  const columns = groupBy(await selectColumnEdgesOf(db, ioSets), ({ from, to }) => from + to);
  const published = uniqueBy(edges, ({ from, to }) => from + to).flatMap((edge) => {
    const [from, to] = [endOf(edge.from), endOf(edge.to)];
    if (!from || !to || ![from, to].some(fits)) return [];
    if (from.external === to.external && !(from.external && isBeyond(from) && isBeyond(to))) return [];
    const mapped = (columns.get(edge.from + edge.to) ?? []).flatMap(({ fromColumn, toColumn }) =>
      toColumn ? { source: fromColumn, target: toColumn } : [],
    );
    const keyOf = ({ source, target }: PublishedEdge['columns'][number]): string => `${target} ${source}`;
    return { from, to, columns: sortBy(uniqueBy(mapped, keyOf), keyOf) };
  });
  return sortBy(published, ({ from, to }) => `${fullName(from)} ${fullName(to)}`);
}
