import { and, asc, count, desc, eq, inArray, ne, type SQL, sql } from 'drizzle-orm';
import { among, contains } from '../dialect';
import { type Rows, type Slice, selectPage } from '../paging';
import { type RowReader, readerFor, selector } from '../row-reader';
import { replacer } from '../row-writer';
import { activityDatasets, activityDetails, activityOutlines, activityRows } from '../schema/read-models';
import type { Reader } from '../store';

export type ActivityRow = typeof activityRows.$inferSelect;

export const replaceActivityRows = replacer(activityRows, activityRows.id);
export const replaceActivityDetails = replacer(activityDetails, activityDetails.id);
export const replaceActivityDatasets = replacer(activityDatasets, activityDatasets.activityId);
export const replaceActivityOutlines = replacer(activityOutlines, activityOutlines.id);
export const selectActivityRows = selector(activityRows, activityRows.id);
export const selectActivitiesUsing = selector(activityDatasets, activityDatasets.datasetId);

const SORTS = {
  name: activityRows.sortKey,
  basis: activityRows.bases,
  owner: sql`lower(coalesce(${activityRows.owner}, ''))`,
  jobs: activityRows.jobs,
  missing: activityRows.open,
  status: activityRows.status,
};

export interface ActivityFilter {
  /** In lower case. Each must stand somewhere in the activity. */
  words: string[];
  language: 'en' | 'de';
  status?: ActivityRow['status'];
  need?: string;
  basis?: string;
  entity?: string;
  role?: string;
}

/** Whatever draft is under way. */
const IN_FORCE = and(eq(activityRows.approved, true), ne(activityRows.status, 'retired'));

function fitting(db: Reader, { words, language, status, need, basis, entity, role }: ActivityFilter): SQL | undefined {
  const text = language === 'de' ? activityDetails.textDe : activityDetails.textEn;
  const worded = db.orm
    .select({ id: activityDetails.id })
    .from(activityDetails)
    .where(and(...words.map((word) => contains(text, word))));
  return and(
    words.length > 0 ? inArray(activityRows.id, worded) : undefined,
    status && (status === 'approved' ? IN_FORCE : eq(activityRows.status, status)),
    need ? contains(activityRows.needs, ` ${need} `) : undefined,
    basis ? contains(activityRows.bases, ` ${basis} `) : undefined,
    entity ? eq(activityRows.entityId, entity) : undefined,
    role ? eq(activityRows.role, role) : undefined,
  );
}

export async function pageOfActivities(
  db: Reader,
  filter: ActivityFilter,
  order: { by: keyof typeof SORTS; descending: boolean },
  slice: Slice,
): Promise<Rows<ActivityRow>> {
  const first = (order.descending ? desc : asc)(SORTS[order.by]);
  return selectPage(
    db,
    activityRows,
    fitting(db, filter),
    [first, asc(activityRows.sortKey), asc(activityRows.id)],
    slice,
  );
}

const detailsOf = (part: 'activity' | 'evidence'): RowReader<{ id: string; body: unknown }> =>
  readerFor((orm, ids) =>
    orm
      .select({ id: activityDetails.id, body: activityDetails[part] })
      .from(activityDetails)
      .where(among(activityDetails.id, ids)),
  );
const details = { activity: detailsOf('activity'), evidence: detailsOf('evidence') };

export function selectActivityDetails<Part extends keyof typeof details>(
  db: Reader,
  part: Part,
  ids?: Iterable<string>,
): Promise<{ id: string; body: (typeof activityDetails.$inferSelect)[Part] }[]> {
  return (
    ids
      ? details[part](db, ids)
      : db.orm.select({ id: activityDetails.id, body: activityDetails[part] }).from(activityDetails)
  ) as never;
}

export async function selectOutlines(db: Reader): Promise<(typeof activityOutlines.$inferSelect)['outline'][]> {
  const rows = await db.orm
    .select({ outline: activityOutlines.outline })
    .from(activityRows)
    .innerJoin(activityOutlines, eq(activityOutlines.id, activityRows.id))
    .orderBy(asc(activityRows.sortKey), asc(activityRows.id));
  return rows.map(({ outline }) => outline);
}

export function selectActivityNames(
  db: Reader,
  ids?: Iterable<string>,
): Promise<Pick<ActivityRow, 'id' | 'name' | 'status' | 'approved' | 'ownerId' | 'needs'>[]> {
  const { id, name, status, approved, ownerId, needs } = activityRows;
  return db.orm
    .select({ id, name, status, approved, ownerId, needs })
    .from(activityRows)
    .where(ids && among(id, ids))
    .orderBy(asc(activityRows.sortKey), asc(id));
}

export async function sumUpActivities(
  db: Reader,
): Promise<Record<'activities' | 'approved' | 'complete' | 'entries' | 'evidenced', number>> {
  const total = (each: SQL): SQL<number> => sql`coalesce(sum(${each}), 0)`.mapWith(Number);
  const ifSo = (condition: SQL): SQL => sql`case when ${condition} then 1 else 0 end`;
  const [row] = await db.orm
    .select({
      activities: count(),
      approved: total(ifSo(eq(activityRows.approved, true))),
      complete: total(ifSo(eq(activityRows.open, 0))),
      entries: total(sql`${activityRows.entries}`),
      evidenced: total(sql`${activityRows.evidenced}`),
    })
    .from(activityRows)
    .where(ne(activityRows.status, 'retired'));
  return row ?? { activities: 0, approved: 0, complete: 0, entries: 0, evidenced: 0 };
}

/** The activities, but for retired ones, whose names sort alike. */
export function selectNamesakes(db: Reader, sortKey: string): Promise<ActivityRow[]> {
  return db.orm
    .select()
    .from(activityRows)
    .where(and(eq(activityRows.sortKey, sortKey), ne(activityRows.status, 'retired')));
}
