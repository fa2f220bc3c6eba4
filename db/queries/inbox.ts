import { and, asc, count, countDistinct, desc, eq, min, or, type SQL, sum } from 'drizzle-orm';
import { among, contains } from '../dialect';
import { type Rows, type Slice, selectPage } from '../paging';
import { selector } from '../row-reader';
import { replacer } from '../row-writer';
import { datasetSummaries, inboxGroups, jobSummaries, suggestions, unknownTags } from '../schema/read-models';
import type { Reader } from '../store';
import { isVisible } from './scope';

export type SuggestionRow = typeof suggestions.$inferSelect;
export type UnknownTagRow = typeof unknownTags.$inferSelect;

export const replaceJobSummaries = replacer(jobSummaries, jobSummaries.id);
export const replaceDatasetSummaries = replacer(datasetSummaries, datasetSummaries.id);
export const replaceInboxGroups = replacer(inboxGroups, inboxGroups.grouping);
export const replaceSuggestions = replacer(suggestions, suggestions.datasetId);
export const replaceUnknownTags = replacer(unknownTags, unknownTags.ownerId);
export const selectJobSummaries = selector(jobSummaries, jobSummaries.id);
export const selectDatasetSummaries = selector(datasetSummaries, datasetSummaries.id);

/** The datasets that have a retention period. */
export function selectRetainedDatasets(db: Reader): Promise<(typeof datasetSummaries.$inferSelect)[]> {
  return db.orm.select().from(datasetSummaries).where(contains(datasetSummaries.summary, '"kept":'));
}

export function selectUnknownTags(db: Reader, ids: string[]): Promise<UnknownTagRow[]> {
  return db.orm
    .select()
    .from(unknownTags)
    .where(and(among(unknownTags.tagId, ids), isVisible(db, unknownTags.namespace)));
}

export function selectOfAllJobs<Part extends 'summary' | 'inbox'>(
  db: Reader,
  part: Part,
): Promise<{ id: string; body: (typeof jobSummaries.$inferSelect)[Part] }[]> {
  return db.orm.select({ id: jobSummaries.id, body: jobSummaries[part] }).from(jobSummaries);
}

export async function pageOfInbox(
  db: Reader,
  grouping: string,
  text: string,
  slice: Slice,
): Promise<Rows<(typeof inboxGroups.$inferSelect)['group']>> {
  const where = and(eq(inboxGroups.grouping, grouping), text ? contains(inboxGroups.text, text) : undefined);
  const { rows, total } = await selectPage(db, inboxGroups, where, [asc(inboxGroups.place)], slice);
  return { rows: rows.map(({ group }) => group), total };
}

export async function countInbox(db: Reader): Promise<{ jobs: number; suggestions: number; tags: number }> {
  const [waiting] = await db.orm
    .select({ jobs: sum(inboxGroups.jobs) })
    .from(inboxGroups)
    .where(eq(inboxGroups.grouping, 'namespace'));
  return {
    jobs: Number(waiting?.jobs ?? 0),
    suggestions: await db.orm.$count(suggestions, isVisible(db, suggestions.namespace)),
    tags: await countTags(db),
  };
}

export function selectSuggestedCategories(
  db: Reader,
  datasetIds: string[],
): Promise<Pick<SuggestionRow, 'datasetId' | 'category'>[]> {
  return db.orm
    .select({ datasetId: suggestions.datasetId, category: suggestions.category })
    .from(suggestions)
    .where(and(isVisible(db, suggestions.namespace), among(suggestions.datasetId, datasetIds)))
    .orderBy(asc(suggestions.category));
}

export interface SuggestionFilter {
  ids?: string[];
  datasetIds?: string[];
  namespace?: string;
}

export async function pageOfSuggestions(
  db: Reader,
  { ids, datasetIds, namespace }: SuggestionFilter,
  slice: Slice,
): Promise<Rows<SuggestionRow>> {
  const where = and(
    isVisible(db, suggestions.namespace),
    ids && among(suggestions.id, ids),
    datasetIds && among(suggestions.datasetId, datasetIds),
    namespace === undefined ? undefined : eq(suggestions.namespace, namespace),
  );
  const order = [suggestions.namespace, suggestions.name, suggestions.category].map(asc);
  return selectPage(db, suggestions, where, order, slice);
}

async function countTags(db: Reader, where?: SQL): Promise<number> {
  const [row] = await db.orm
    .select({ total: countDistinct(unknownTags.tagId) })
    .from(unknownTags)
    .where(and(where, isVisible(db, unknownTags.namespace)));
  return row?.total ?? 0;
}

/** The commonest first. */
export async function pageOfUnknownTagIds(db: Reader, text: string, { limit, offset }: Slice): Promise<Rows<string>> {
  const where = text ? or(contains(unknownTags.key, text), contains(unknownTags.value, text)) : undefined;
  const rows = await db.orm
    .select({ id: unknownTags.tagId })
    .from(unknownTags)
    .where(and(where, isVisible(db, unknownTags.namespace)))
    .groupBy(unknownTags.tagId)
    .orderBy(desc(count()), asc(min(unknownTags.key)), asc(min(unknownTags.value)))
    .limit(limit)
    .offset(offset);
  return { rows: rows.map(({ id }) => id), total: await countTags(db, where) };
}
