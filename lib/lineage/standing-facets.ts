import { selectDatasets } from '@/db/queries/datasets';
import { selectEventBytes } from '@/db/queries/events';
import { selectFacets } from '@/db/queries/facets';
import type { Reader } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { indexBy, sortBy } from '@/lib/base/collections';
import type { ShownFacet } from '@/lib/openlineage/shown-facets';
import { identifyDataset } from './identity';
import { visibleFacets } from './veil';

async function standing(
  db: Reader,
  reader: Principal,
  ownerIds: string[],
  belongs: (facet: ShownFacet, ownerId: string) => boolean,
): Promise<ShownFacet[]> {
  const latest = indexBy(
    sortBy(await selectFacets(db, ownerIds), (row) => row.stamp),
    (row) => row.name,
  );
  const rows = sortBy(latest.values(), (row) => row.name).filter((row) => !row.deleted);
  const events = await selectEventBytes(db, new Set(rows.map((row) => row.eventId)));
  const facets = new Map(events.map(({ id, bytes }) => [id, visibleFacets(bytes, reader)]));
  return rows.flatMap(
    (row) => facets.get(row.eventId)?.findLast((facet) => facet.name === row.name && belongs(facet, row.ownerId)) ?? [],
  );
}

/** The latest facet of each name, read from the events that carried them. */
export function facetsOfJob(db: Reader, reader: Principal, jobId: string): Promise<ShownFacet[]> {
  return standing(db, reader, [jobId], (facet) => facet.owner === 'job');
}

export async function facetsOfDataset(db: Reader, reader: Principal, rootId: string): Promise<ShownFacet[]> {
  const members = await selectDatasets(db, 'rootId', [rootId]);
  return standing(
    db,
    reader,
    members.map(({ id }) => id),
    (facet, ownerId) =>
      facet.dataset !== null &&
      identifyDataset({ ...facet.dataset, environment: members[0]?.environment }).id === ownerId,
  );
}
