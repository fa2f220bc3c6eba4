import type { FacetUpdate } from '@/db/queries/facets';
import { mergeFacets } from '@/db/queries/facets';
import type { Transaction } from '@/db/store';
import { digestOfJson } from '@/lib/base/digest';
import { oncePer } from '@/lib/base/memo';
import type { IdentifiedEvent } from '@/lib/evidence/keep-events';
import type { DatasetMention, JobReport, Said } from '@/lib/openlineage/event';
import { mapSaid } from '@/lib/openlineage/event';
import { identify, jobIdOf } from './identity';
import { stampOf } from './stamp';

/** Longer names are cut so that they fit an index. The event shows them whole. */
const NAME_LENGTH = 200;

/** Undefined for a facet that we interpret but could not read: it leaves the earlier one standing. */
function bodyOf(name: string, dataset: DatasetMention | undefined): Said<string> {
  if (dataset && name === 'schema') return dataset.schema;
  if (dataset && name === 'tags') return mapSaid(dataset.tags, JSON.stringify);
  if (dataset && name === 'datasetType') return mapSaid(dataset.type, JSON.stringify);
  return null;
}

/** A facet as a job's or a dataset's description has it, whichever event that came in. */
interface Described extends Pick<FacetUpdate, 'ownerId' | 'name' | 'variant' | 'deleted' | 'body'> {
  key: string;
  rank: string;
}

function describe(ownerId: string, facets: DatasetMention['facets'], dataset?: DatasetMention): Described[] {
  // Not `flatMap`, whose result has room for 17.
  return facets
    .filter(([name]) => bodyOf(name, dataset) !== undefined)
    .map(([sentName, deleted]) => {
      const body = bodyOf(sentName, dataset) ?? null;
      const content = body === null ? '' : digestOfJson(body);
      const name = sentName.slice(0, NAME_LENGTH).toWellFormed();
      const variant = name === 'tags' || name === 'schema' ? content : '';
      // What a run wrote is newer than what it read. Further ties go by content, never by arrival.
      const rank = `${dataset?.side === 'output' ? 1 : 0}${deleted ? 1 : 0}${content}`;
      return {
        ownerId,
        name,
        variant,
        deleted,
        body,
        rank,
        key: `${ownerId}${variant} ${name}`,
      };
    });
}

const ofJob = oncePer((job: JobReport) => describe(jobIdOf(job.name), job.facets));
const ofDataset = oncePer((dataset: DatasetMention) => describe(identify(dataset.sent).id, dataset.facets, dataset));

interface Sighting extends Pick<FacetUpdate, 'eventId' | 'firstSeen' | 'lastSeen'> {
  facet: Described;
  time: string;
}

const fullStamp = ({ time, facet, eventId }: Sighting): string => time + facet.rank + eventId;

export async function projectFacets(tx: Transaction, events: IdentifiedEvent[]): Promise<void> {
  const latest = new Map<string, Sighting>();
  for (const { id: eventId, event } of events) {
    const [time, at] = [stampOf(event), event.time.ms];
    const note = (facet: Described): void => {
      const [held, seen] = [latest.get(facet.key), { facet, time, eventId, firstSeen: at, lastSeen: at }];
      if (held) held.firstSeen = seen.firstSeen = Math.min(held.firstSeen, at);
      if (!held || (time === held.time ? fullStamp(seen) > fullStamp(held) : time > held.time))
        latest.set(facet.key, seen);
    };
    if (event.job) ofJob(event.job).forEach(note);
    for (const dataset of event.datasets) ofDataset(dataset).forEach(note);
  }
  await mergeFacets(
    tx,
    Array.from(latest.values(), (seen) => {
      const {
        facet: { ownerId, name, variant, deleted, body },
        eventId,
        firstSeen,
        lastSeen,
      } = seen;
      return { ownerId, name, variant, stamp: fullStamp(seen), firstSeen, lastSeen, eventId, deleted, body };
    }),
  );
}
