import { and, asc, count, countDistinct, desc, eq, min, or, type SQL, sum } from 'drizzle-orm';
import { among, contains } from '../dialect';
import type { Slice } from '../paging';
import { selector } from '../row-reader';
import { replacer } from '../row-writer';
import { datasetSummaries, inboxGroups, jobSummaries, suggestions, unknownTags } from '../schema/read-models';
import type { Reader } from '../store';

export type SuggestionRow = typeof suggestions.$inferSelect;
export type UnknownTagRow = typeof unknownTags.$inferSelect;

export const replaceJobSummaries = replacer(jobSummaries, jobSummaries.id);
export const replaceDatasetSummaries = replacer(datasetSummaries, datasetSummaries.id);
export const replaceInboxGroups = replacer(inboxGroups, inboxGroups.grouping);
export const replaceSuggestions = replacer(suggestions, suggestions.datasetId);
export const replaceUnknownTags = replacer(unknownTags, unknownTags.ownerId);
export const selectJobSummaries = selector(jobSummaries, jobSummaries.id);
export const selectDatasetSummaries = selector(datasetSummaries, datasetSummaries.id);
export const selectUnknownTags = selector(unknownTags, unknownTags.tagId);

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
  { limit, offset }: Slice,
): Promise<{ rows: (typeof inboxGroups.$inferSelect)['group'][]; total: number }> {
  const where = and(eq(inboxGroups.grouping, grouping), text ? contains(inboxGroups.text, text) : undefined);
  const rows = await db.orm
    .select({ group: inboxGroups.group })
    .from(inboxGroups)
    .where(where)
    .orderBy(asc(inboxGroups.place))
    .limit(limit)
    .offset(offset);
  return { rows: rows.map(({ group }) => group), total: await db.orm.$count(inboxGroups, where) };
}

export async function countInbox(db: Reader): Promise<{ jobs: number; suggestions: number; tags: number }> {
  const [waiting] = await db.orm
    .select({ jobs: sum(inboxGroups.jobs) })
    .from(inboxGroups)
    .where(eq(inboxGroups.grouping, 'namespace'));
  return { jobs: Number(waiting?.jobs ?? 0), suggestions: await db.orm.$count(suggestions), tags: await countTags(db) };
}

export interface SuggestionFilter {
  ids?: string[];
  datasetIds?: string[];
  namespace?: string;
}

export async function pageOfSuggestions(
  db: Reader,
  { ids, datasetIds, namespace }: SuggestionFilter,
  { limit, offset }: Slice,
): Promise<{ rows: SuggestionRow[]; total: number }> {
  const where = and(
    ids && among(suggestions.id, ids),
    datasetIds && among(suggestions.datasetId, datasetIds),
    namespace === undefined ? undefined : eq(suggestions.namespace, namespace),
  );
  const rows = await db.orm
    .select()
    .from(suggestions)
    .where(where)
    .orderBy(asc(suggestions.category), asc(suggestions.namespace), asc(suggestions.name))
    .limit(limit)
    .offset(offset);
  return { rows, total: await db.orm.$count(suggestions, where) };
}

async function countTags(db: Reader, where?: SQL): Promise<number> {
  const [row] = await db.orm
    .select({ total: countDistinct(unknownTags.tagId) })
    .from(unknownTags)
    .where(where);
  return row?.total ?? 0;
}

/** The commonest first. */
export async function pageOfUnknownTagIds(
  db: Reader,
  text: string,
  { limit, offset }: Slice,
): Promise<{ rows: string[]; total: number }> {
  const where = text ? or(contains(unknownTags.key, text), contains(unknownTags.value, text)) : undefined;
  const rows = await db.orm
    .select({ id: unknownTags.tagId })
    .from(unknownTags)
    .where(where)
    .groupBy(unknownTags.tagId)
    .orderBy(desc(count()), asc(min(unknownTags.key)), asc(min(unknownTags.value)))
    .limit(limit)
    .offset(offset);
  return { rows: rows.map(({ id }) => id), total: await countTags(db, where) };
}
