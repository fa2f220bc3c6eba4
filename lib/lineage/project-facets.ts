import { type FacetRow, mergeFacets } from '@/db/queries/facets';
import type { Transaction } from '@/db/store';
import { digest } from '@/lib/base/digest';
import { oncePer } from '@/lib/base/memo';
import type { IdentifiedEvent } from '@/lib/evidence/keep-events';
import type { DatasetMention } from '@/lib/openlineage/event';
import { identify, jobIdOf } from './identity';
import { stampOf } from './stamp';

/** Longer names are cut so that they fit an index. The event shows them whole. */
const NAME_LENGTH = 200;

/** Undefined for a facet that we interpret but could not read: it leaves the earlier one standing. */
function bodyOf(name: string, dataset: DatasetMention | undefined): unknown {
  if (dataset && name === 'schema') return dataset.fields;
  if (dataset && name === 'tags') return dataset.tags;
  if (dataset && name === 'datasetType') return dataset.type;
  return null;
}

const digestOnce = oncePer(digest);

function rowsOf({ id, event }: IdentifiedEvent): FacetRow[] {
  const owners = [
    ...(event.job ? [{ ownerId: jobIdOf(event.job.name), facets: event.job.facets, dataset: undefined }] : []),
    ...event.datasets.map((dataset) => ({ ownerId: identify(dataset.sent).id, facets: dataset.facets, dataset })),
  ];
  const [stamp, at] = [stampOf(event), event.time.ms];
  return owners.flatMap(({ ownerId, facets, dataset }) =>
    facets.flatMap(([name, deleted]) => {
      const body = bodyOf(name, dataset);
      if (body === undefined) return [];
      const content = body === null ? '' : typeof body === 'object' ? digestOnce(body) : digest(body);
      return {
        ownerId,
        name: name.slice(0, NAME_LENGTH).toWellFormed(),
        variant: name === 'tags' || name === 'schema' ? content : '',
        // What a run wrote is newer than what it read. Further ties go by content, never by arrival.
        stamp: `${stamp}${dataset?.side === 'output' ? 1 : 0}${deleted ? 1 : 0}${content}${id}`,
        firstSeen: at,
        lastSeen: at,
        eventId: id,
        deleted,
        body,
      };
    }),
  );
}

export async function projectFacets(tx: Transaction, events: IdentifiedEvent[]): Promise<void> {
  const latest = new Map<string, FacetRow>();
  for (const row of events.flatMap((event) => rowsOf(event))) {
    const key = `${row.ownerId}${row.variant} ${row.name}`;
    const held = latest.get(key) ?? row;
    const later = row.stamp > held.stamp ? row : held;
    later.firstSeen = Math.min(held.firstSeen, row.firstSeen);
    latest.set(key, later);
  }
  await mergeFacets(tx, latest.values());
}
