import { z } from 'zod';
import { type DatasetRow, pageOfDatasets, selectDatasets, selectSpellings } from '@/db/queries/datasets';
import { type FacetRow, selectFacets } from '@/db/queries/facets';
import type { NameFilter } from '@/db/queries/scope';
import type { Reader } from '@/db/store';
import { byId, groupBy, indexBy, required, sortBy, uniqueBy } from '@/lib/base/collections';
import { keysetPage, type Page, type PageQuery } from '@/lib/base/page';
import { Refusal } from '@/lib/base/refusal';
import { isoTime, isoTimeOrNull, laterTime } from '@/lib/base/time';
import type { Field, Tag } from '@/lib/openlineage/event';
import { canonicalNamespace, impliedType, type Name, nameSchema } from '@/lib/openlineage/naming';
import { type Identified, identifyDataset, nameOf } from './identity';

export const datasetSchema = nameSchema.extend({
  id: z.string(),
  type: z
    .string()
    .nullable()
    .describe('As reported, or as its scheme implies: table, view, file, topic, model, dashboard…'),
  droppedAt: z.string().nullable(),
  overwrittenAt: z.string().nullable(),
  aliases: z.array(nameSchema),
  fields: z.array(z.object({ name: z.string(), type: z.string().nullable(), description: z.string().nullable() })),
  tags: z.array(z.object({ key: z.string(), value: z.string(), field: z.string().nullable() })),
  firstSeen: z.string(),
  lastSeen: z.string(),
});
export type Dataset = z.infer<typeof datasetSchema>;

export function sortByName<T extends Name>(items: Iterable<T>): T[] {
  return sortBy(
    items,
    (item) => item.namespace,
    (item) => item.name,
  );
}

/** From any dataset id to the dataset that it is a name of. */
export async function resolveDatasets(db: Reader, ids: Iterable<string>): Promise<(id: string) => Identified> {
  const rows = byId(await selectDatasets(db, 'id', new Set(ids)));
  const unread = [...rows.values()].map((row) => row.rootId).filter((id) => !rows.has(id));
  for (const root of unread.length > 0 ? await selectDatasets(db, 'id', unread) : []) rows.set(root.id, root);
  return (id) => {
    const root = required(rows.get(required(rows.get(id), 'dataset').rootId), 'dataset');
    return { id: root.id, ...nameOf(root) };
  };
}

/** The dataset with this name, in any of its spellings. */
export async function findDataset(db: Reader, name: Name): Promise<Identified> {
  const [row] = await selectDatasets(db, 'id', [identifyDataset(name).id]);
  if (!row) throw new Refusal(404, 'notFound.dataset', { namespace: name.namespace, name: name.name });
  return (await resolveDatasets(db, [row.id]))(row.id);
}

/** The facet of one name that stands for each dataset, whichever of its `members` it was sent under. */
export async function standingFacets(
  db: Reader,
  members: DatasetRow[],
  name: 'schema' | 'tags' | 'datasetType',
  asOf?: number,
): Promise<Map<string, FacetRow>> {
  const roots = new Map(members.map((row) => [row.id, row.rootId]));
  const until = asOf ?? Number.POSITIVE_INFINITY;
  const facets = (await selectFacets(db, roots.keys(), name)).filter((facet) => facet.firstSeen <= until);
  // Of a variant that was still being sent after `asOf`, only its first report is known to lie before.
  const oldestFirst = sortBy(
    facets,
    (facet) => (facet.lastSeen <= until ? facet.lastSeen : facet.firstSeen),
    (facet) => facet.stamp,
  );
  return indexBy(oldestFirst, (facet) => required(roots.get(facet.ownerId), 'dataset'));
}

export const tagsIn = (facet: FacetRow | undefined): Tag[] => (facet?.body as Tag[] | null) ?? [];
export const fieldsIn = (facet: FacetRow | undefined): Field[] => (facet?.body as Field[] | null) ?? [];

export async function describeDatasets(db: Reader, roots: Identified[]): Promise<Dataset[]> {
  const members = await selectDatasets(
    db,
    'rootId',
    roots.map(({ id }) => id),
  );
  const groups = groupBy(members, (row) => row.rootId);
  const spellings = groupBy(
    await selectSpellings(
      db,
      members.map(({ id }) => id),
    ),
    (row) => row.datasetId,
  );
  const [schemas, tags] = [await standingFacets(db, members, 'schema'), await standingFacets(db, members, 'tags')];
  const types = await standingFacets(db, members, 'datasetType');
  return roots.map((root) => {
    const group = groups.get(root.id) ?? [];
    const names = group
      .flatMap((row) => [
        row,
        ...(spellings.get(row.id) ?? []).map((one) => ({ ...one, environment: row.environment })),
      ])
      .map(nameOf);
    const latest = (time: 'writtenAt' | 'overwrittenAt'): number | null =>
      group.reduce((last: number | null, row) => laterTime(last, row[time]), null);
    // Dropping a former name, such as a swapped-out copy, does not drop the dataset.
    const dropped = group.find(({ id }) => id === root.id)?.droppedAt ?? null;
    return {
      id: root.id,
      ...nameOf(root),
      type: (types.get(root.id)?.body as string | null) ?? impliedType(root.namespace),
      droppedAt: isoTimeOrNull(dropped !== null && dropped >= (latest('writtenAt') ?? dropped) ? dropped : null),
      overwrittenAt: isoTimeOrNull(latest('overwrittenAt')),
      aliases: sortByName(uniqueBy(names, (name) => JSON.stringify(name))).filter(
        (one) => one.name !== root.name || one.namespace !== root.namespace,
      ),
      fields: fieldsIn(schemas.get(root.id)),
      tags: tagsIn(tags.get(root.id)),
      firstSeen: isoTime(group.reduce((first, row) => Math.min(first, row.firstSeen), Number.POSITIVE_INFINITY)),
      lastSeen: isoTime(group.reduce((last, row) => Math.max(last, row.lastSeen), Number.NEGATIVE_INFINITY)),
    };
  });
}

export function listDatasets(
  db: Reader,
  { limit, cursor, namespace, ...rest }: PageQuery & NameFilter,
): Promise<Page<Dataset>> {
  const filter = { ...rest, namespace: namespace && canonicalNamespace(namespace) };
  return keysetPage(
    limit,
    (rows) => pageOfDatasets(db, filter, cursor, rows),
    (row) => row.id,
    (rows) => describeDatasets(db, rows),
  );
}
