import { selectDatasets } from '@/db/queries/datasets';
import { selectEventBytes } from '@/db/queries/events';
import { selectFacets } from '@/db/queries/facets';
import type { Reader } from '@/db/store';
import { indexBy, sortBy } from '@/lib/base/collections';
import { type ShownFacet, shownFacets } from '@/lib/openlineage/shown-facets';
import { identifyDataset } from './identity';

async function standing(
  db: Reader,
  ownerIds: string[],
  belongs: (facet: ShownFacet, ownerId: string) => boolean,
): Promise<ShownFacet[]> {
  const latest = indexBy(
    sortBy(await selectFacets(db, ownerIds), (row) => row.stamp),
    (row) => row.name,
  );
  const rows = sortBy(latest.values(), (row) => row.name).filter((row) => !row.deleted);
  const events = await selectEventBytes(db, new Set(rows.map((row) => row.eventId)));
  const facets = new Map(events.map(({ id, bytes }) => [id, shownFacets(bytes)]));
  return rows.flatMap(
    (row) => facets.get(row.eventId)?.findLast((facet) => facet.name === row.name && belongs(facet, row.ownerId)) ?? [],
  );
}

/** The latest facet of each name, read from the events that carried them. */
export function facetsOfJob(db: Reader, jobId: string): Promise<ShownFacet[]> {
  return standing(db, [jobId], (facet) => facet.owner === 'job');
}

export async function facetsOfDataset(db: Reader, rootId: string): Promise<ShownFacet[]> {
  const members = await selectDatasets(db, 'rootId', [rootId]);
  return standing(
    db,
    members.map(({ id }) => id),
    (facet, ownerId) => facet.dataset !== null && identifyDataset(facet.dataset).id === ownerId,
  );
}
