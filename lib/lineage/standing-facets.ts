import { selectDatasets } from '@/db/queries/datasets';
import { type StoredEvent, selectEventBytes } from '@/db/queries/events';
import { selectAllFacets } from '@/db/queries/facets';
import type { Reader } from '@/db/store';
import { idsOf, indexBy, pluck, sortBy, sortByFields } from '@/lib/base/collections';
import { oncePer } from '@/lib/base/memo';
import { storedEvent } from '@/lib/evidence/read-events';
import { parseEvent } from '@/lib/openlineage/parse-event';
import type { ShownFacet } from '@/lib/openlineage/shown-facets';
import { identify, nameKey } from './identity';
import { resolveEvent } from './naming/resolve-event';
import { loadRules } from './naming/rules';
import { visibleFacets } from './visibility';

async function standing(
  db: Reader,
  ownerIds: string[],
  belongs: (facet: ShownFacet, event: StoredEvent) => boolean,
): Promise<ShownFacet[]> {
  const latest = indexBy(sortByFields(await selectAllFacets(db, ownerIds), 'stamp'), (row) => row.name);
  const rows = sortBy(latest.values(), (row) => row.name).filter((row) => !row.deleted);
  const events = await selectEventBytes(db, new Set(pluck(rows, 'eventId')));
  const carriers = new Map<string, { event: StoredEvent; facets: ShownFacet[] }>();
  for (const event of events) carriers.set(event.id, { event, facets: await visibleFacets(db, event) });
  return rows.flatMap(({ eventId, name }) => {
    const carrier = carriers.get(eventId);
    return carrier?.facets.findLast((facet) => facet.name === name && belongs(facet, carrier.event)) ?? [];
  });
}

export async function facetsOfEvent(db: Reader, id: string): Promise<ShownFacet[]> {
  return visibleFacets(db, await storedEvent(db, id));
}

/** The latest facet of each name, read from the events that carried them. */
export function facetsOfJob(db: Reader, jobId: string): Promise<ShownFacet[]> {
  return standing(db, [jobId], (facet) => facet.owner === 'job');
}

export async function facetsOfDataset(db: Reader, rootId: string): Promise<ShownFacet[]> {
  const members = await selectDatasets(db, 'rootId', [rootId]);
  const ids = new Set(idsOf(members));
  const rules = await loadRules(db);
  const spellingsIn = oncePer(({ id, bytes, environment }: StoredEvent) => {
    const { names } = resolveEvent({ id, event: parseEvent(bytes, environment) }, rules);
    const own = names.filter(({ dataset, use }) => ids.has(identify(use ?? dataset).id));
    return new Set(pluck(own, 'spelling').map(nameKey));
  });
  return standing(db, [...ids], ({ dataset }, event) => !!dataset && spellingsIn(event).has(nameKey(dataset)));
}
