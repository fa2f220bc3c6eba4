import type { FacetUpdate } from '@/db/queries/facets';
import { mergeFacets } from '@/db/queries/facets';
import type { Transaction } from '@/db/store';
import { isPresent } from '@/lib/base/collections';
import { digestOfJson } from '@/lib/base/digest';
import { dbtNodeKind } from '@/lib/openlineage/dbt';
import type { DatasetMention, JobReport, Said, Tag } from '@/lib/openlineage/event';
import { mapSaid } from '@/lib/openlineage/event';
import { withoutDates, withoutIds } from '@/lib/openlineage/fold-series';
import { isTechnical, topicOf } from '@/lib/openlineage/vocabulary/topics';
import { MODEL, RUN_TAGS, sourceOf } from '../facet-sources';
import { identify, jobIdOf } from '../identity';
import { speaksForJob } from '../job-facts';
import type { ResolvedEvent } from '../naming/resolve-event';
import { stampOf } from '../stamp';

/** Longer names are cut so that they fit an index. The event shows them whole. */
const NAME_LENGTH = 200;

/** A facet as a job's or a dataset's description has it, whichever event that came in. */
interface Described extends Pick<FacetUpdate, 'ownerId' | 'name' | 'body'> {
  deleted: boolean;
  /** Set where each source's statements are kept. */
  content: string | null;
  rank: string;
}

/** Undefined for a facet that we interpret but could not read: it leaves the earlier one standing. */
function bodyOf(name: string, owner: DatasetMention | JobReport): Said<string> {
  if (name === 'tags') return mapSaid(owner.tags, 'side' in owner ? JSON.stringify : lastingTags);
  if (name === 'ownership') return mapSaid(owner.owners, JSON.stringify);
  if (!('side' in owner)) return null;
  // An empty schema is a tool that could not tell.
  if (name === 'schema') return owner.schema === '[]' ? undefined : owner.schema;
  return name === 'datasetType' ? mapSaid(owner.type, JSON.stringify) : null;
}

/** A tag such as `run_date` would be a new statement with every run. */
function lastingTags(tags: Tag[]): string {
  const lasting = (text: string): string => withoutDates(withoutIds(text));
  return JSON.stringify(
    tags
      .filter(({ key }) => !isTechnical(key))
      .map((tag) => (topicOf(tag.key) ? tag : { ...tag, key: lasting(tag.key), value: lasting(tag.value) })),
  );
}

function describe(ownerId: string, owner: DatasetMention | JobReport): Described[] {
  const described = owner.facets.map(([sentName, deleted]) => {
    const body = bodyOf(sentName, owner);
    if (body === undefined) return null;
    const content = body === null ? '' : digestOfJson(body);
    const name = sentName.slice(0, NAME_LENGTH).toWellFormed();
    const adds = name === 'tags' || name === 'ownership' || (name === 'schema' && 'side' in owner);
    // What a run wrote is newer than what it read. Further ties go by content, never by arrival.
    const rank = `${'side' in owner && owner.side === 'output' ? 1 : 0}${deleted ? 1 : 0}${content}`;
    return { ownerId, name, deleted, body, rank, content: adds ? content : null };
  });
  return described.filter(isPresent);
}

function ofRun(ownerId: string, tags: Tag[] | null): Described {
  const body = tags && lastingTags(tags);
  const content = body === null ? '' : digestOfJson(body);
  return { ownerId, name: RUN_TAGS, deleted: tags === null, body, content, rank: content };
}

interface Occurrence extends Pick<FacetUpdate, 'eventId' | 'firstSeen' | 'lastSeen' | 'source' | 'variant'> {
  facet: Described;
  time: string;
}

const fullStamp = ({ time, facet, eventId }: Occurrence): string => time + facet.rank + eventId;

export async function projectFacets(tx: Transaction, events: ResolvedEvent[]): Promise<void> {
  const latest = new Map<string, Occurrence>();
  for (const event of events) {
    const time = stampOf(event);
    const at = event.time.ms;
    const note = (facet: Described, stater: string): void => {
      const source = facet.content === null ? '' : stater;
      const variant = source + (facet.content ?? '');
      const key = `${facet.ownerId}${variant} ${facet.name}`;
      const held = latest.get(key);
      const seen = { facet, time, source, variant, eventId: event.id, firstSeen: at, lastSeen: at };
      if (held) held.firstSeen = seen.firstSeen = Math.min(held.firstSeen, at);
      if (!held || (time === held.time ? fullStamp(seen) > fullStamp(held) : time > held.time)) latest.set(key, seen);
    };
    const { job, run, datasets } = event;
    // dbt sends a model's `meta` and tags with its run, and a manifest has them with its job. They describe the table.
    const kind = dbtNodeKind(job);
    const ofModel = kind !== null && kind !== 'EXPOSURE';
    // A source's `meta` comes with its tests alone.
    const described = kind !== 'TEST' ? 'output' : /(^|\.)source\./.test(job?.name.name ?? '') ? 'input' : null;
    if (job && speaksForJob(event)) {
      for (const facet of describe(jobIdOf(job.name), job)) note(facet, ofModel && !run ? MODEL : '');
      if (run?.tags !== undefined) note(ofRun(jobIdOf(job.name), run.tags), ofModel ? MODEL : '');
    }
    for (const dataset of datasets) {
      for (const facet of describe(identify(dataset.sent).id, dataset))
        note(facet, facet.content === null ? '' : sourceOf(event, dataset, facet.name));
      if (ofModel && run?.tags !== undefined && dataset.side === described)
        note(ofRun(identify(dataset.sent).id, run.tags), sourceOf(event, dataset, RUN_TAGS));
    }
  }
  const updates = [...latest.values()].map((seen) => {
    const { ownerId, name, deleted, body } = seen.facet;
    const { variant, source, eventId, firstSeen, lastSeen } = seen;
    return {
      ownerId,
      name,
      variant,
      source,
      stamp: fullStamp(seen),
      firstSeen,
      lastSeen,
      eventId,
      deleted: Number(deleted),
      body,
    };
  });
  await mergeFacets(tx, updates);
}
