import { selectFormerIds } from '@/db/queries/spellings';
import type { Reader } from '@/db/store';
import { groupBy, sortBy } from '@/lib/base/collections';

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
  const formerIds = groupBy(
    items.length > 0 ? await selectFormerIds(db, new Set(items.map(idOf))) : [],
    ({ id }) => id,
  );
  return groupBy(
    items.flatMap((item) => [
      ...(formerIds.get(idOf(item)) ?? []).map(({ currentId, partial }) => ({
        id: currentId,
        item,
        former: true,
        partial,
      })),
      { id: idOf(item), item, former: false, partial: false },
    ]),
    ({ id }) => id,
  );
}

/** Of what was stated about one thing, the word that stands: under its own name, else the latest. */
export function standingWord<T extends { at: number }>(words: Followed<T>[]): T | undefined {
  return sortBy(
    words,
    ({ former }) => Number(!former),
    ({ partial }) => Number(!partial),
    ({ item }) => item.at,
  ).at(-1)?.item;
}

/** An id from an old link, followed by the ids that it may stand for now. */
export async function currentIds(db: Reader, id: string): Promise<string[]> {
  return [id, ...(await selectFormerIds(db, [id])).map(({ currentId }) => currentId).sort()];
}
