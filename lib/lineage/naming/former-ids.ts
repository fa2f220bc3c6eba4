import { z } from 'zod';
import { selectFormerIds, selectPredecessors } from '@/db/queries/spellings';
import type { Reader } from '@/db/store';
import { groupBy, idsOf, pluck, sortBy } from '@/lib/base/collections';
import { type Collection, collection, type Revision } from '@/lib/evidence/documents';

export interface Followed<T> {
  item: T;
  /** It was stated under another name. */
  former: boolean;
  /** That name was only a statement of the job. */
  partial: boolean;
}

/** What people stated about ids, under every id that it now holds for. */
export async function followNames<T>(
  db: Reader,
  items: T[],
  idOf: (item: T) => string,
): Promise<Map<string, Followed<T>[]>> {
  const formerIds = groupBy(await selectFormerIds(db, new Set(items.map(idOf))), ({ id }) => id);
  const followed = items.flatMap((item) => {
    const id = idOf(item);
    const later = formerIds.get(id) ?? [];
    return [
      ...later.map(({ currentId, partial }) => ({ id: currentId, item, former: true, partial })),
      { id, item, former: false, partial: false },
    ];
  });
  return groupBy(followed, ({ id }) => id);
}

/** By dataset: what people stated about it, under its id or a former one. */
export async function statedAbout<Body extends { datasetId: string }>(
  db: Reader,
  documents: Collection<Body>,
  datasetIds: string[],
  asOf?: number,
): Promise<(datasetId: string) => Revision<Body>[]> {
  const ids = [...datasetIds, ...idsOf(await selectPredecessors(db, datasetIds))];
  const followed = await followNames(db, await documents.about(db, ids, asOf), ({ body }) => body.datasetId);
  return (id) => pluck(followed.get(id) ?? [], 'item');
}

/** Of what was stated about one thing, the statement that counts: under its own name, else the latest. */
export function standingWord<T extends { at: number }>(statements: Followed<T>[]): T | undefined {
  return sortBy(
    statements,
    ({ former }) => Number(!former),
    ({ partial }) => Number(!partial),
    ({ item }) => item.at,
  ).at(-1)?.item;
}

/** An id from an old link, followed by the ids that it may stand for now. */
export async function currentIds(db: Reader, id: string): Promise<string[]> {
  return [id, ...(await selectFormerIds(db, [id])).map(({ currentId }) => currentId).sort()];
}

/** By the id that a name had before a text in it was erased. No event says that any more, so a rebuild starts from these. */
export const erasedNameDocuments = collection(
  'erased-name',
  z.array(z.object({ currentId: z.string(), partial: z.boolean() })),
);
