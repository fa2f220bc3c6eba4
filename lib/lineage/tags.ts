import type { FacetRow } from '@/db/queries/facets';
import { selectFacets } from '@/db/queries/facets';
import type { Reader } from '@/db/store';
import { groupBy, mapValues, required, sortBy } from '@/lib/base/collections';
import type { Tag } from '@/lib/openlineage/event';
import { NO } from '@/lib/openlineage/vocabulary/meaning';
import { topicOf } from '@/lib/openlineage/vocabulary/topics';
import { latestStatement, OF_A_PART, RUN_TAGS, sentBy } from './facet-sources';

/** A tag, who stated it, and in which event. */
export interface StatedTag extends Tag {
  source: string;
  eventId: string;
}

const ABOUT_CONTENT = /^(subject_type|pii|(data|special|semantic)_category)$/;

const tagsIn = ({ body }: FacetRow): Tag[] => (body as Tag[] | null) ?? [];

/** Yesterday's file still holds what its tags said, until its writer sends no tag at all. */
function ofEarlierParts(rows: FacetRow[]): FacetRow[] {
  if (!rows[0]?.source.endsWith(OF_A_PART)) return [];
  const latest = latestStatement(rows);
  return rows
    .slice(rows.findLastIndex((row) => tagsIn(row).length === 0) + 1)
    .filter((row) => !latest.includes(row))
    .map((row) => ({
      ...row,
      body: tagsIn(row).filter(({ key, value }) => ABOUT_CONTENT.test(topicOf(key) ?? '') && !NO.test(value)),
    }));
}

/** The tags and owners that stand for these jobs or datasets, by `rootId`, whichever name they were sent under. */
export async function loadTags(
  db: Reader,
  members: { id: string; rootId: string }[],
  asOf?: number,
): Promise<Map<string, StatedTag[]>> {
  const roots = new Map(members.map(({ id, rootId }) => [id, rootId]));
  const rows = sentBy(await selectFacets(db, roots.keys(), ['tags', RUN_TAGS, 'ownership']), asOf);
  const bySource = groupBy(rows, ({ ownerId, name, source }) => `${ownerId} ${name} ${source}`);
  const statements = sortBy(bySource, ([key]) => key).flatMap(([, own]) => [
    ...latestStatement(own),
    ...ofEarlierParts(own),
  ]);
  const byOwner = groupBy(statements, ({ ownerId }) => required(roots.get(ownerId), 'owner'));
  return mapValues(byOwner, (own) =>
    own.flatMap((row) => tagsIn(row).map((tag) => ({ ...tag, source: row.source, eventId: row.eventId }))),
  );
}
