import { selectFacets } from '@/db/queries/facets';
import type { Reader } from '@/db/store';
import { groupBy, required, sortBy } from '@/lib/base/collections';
import type { Tag } from '@/lib/openlineage/event';
import { latestStatement, RUN_TAGS, sentBy } from './facet-sources';

/** A tag, who stated it, and in which event. */
export interface StatedTag extends Tag {
  source: string;
  eventId: string;
}

/** The tags and owners that stand for these jobs or datasets, by `rootId`, whichever name they were sent under. */
export async function loadTags(
  db: Reader,
  members: { id: string; rootId: string }[],
  asOf?: number,
): Promise<Map<string, StatedTag[]>> {
  const roots = new Map(members.map(({ id, rootId }) => [id, rootId]));
  const rows = sentBy(await selectFacets(db, roots.keys(), ['tags', RUN_TAGS, 'ownership']), asOf);
  const statements = sortBy(
    groupBy(rows, ({ ownerId, name, source }) => `${ownerId} ${name} ${source}`),
    ([key]) => key,
  ).flatMap(([, own]) => latestStatement(own));
  return new Map(
    Array.from(
      groupBy(statements, ({ ownerId }) => required(roots.get(ownerId), 'owner')),
      ([id, own]) => [
        id,
        own.flatMap(({ body, source, eventId }) =>
          ((body as Tag[] | null) ?? []).map((tag) => ({ ...tag, source, eventId })),
        ),
      ],
    ),
  );
}
