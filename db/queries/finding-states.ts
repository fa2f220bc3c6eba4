import { and, asc, count, countDistinct, eq, gte, inArray, lt, ne, notExists, or, type SQL, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { among, contains } from '../dialect';
import { type Rows, type Slice, selectPage } from '../paging';
import { selector } from '../row-reader';
import { replacer } from '../row-writer';
import { activityRows, findingCauses, findingStates } from '../schema/read-models';
import type { Reader, Transaction } from '../store';
import { isVisible } from './scope';

export type FindingStateRow = typeof findingStates.$inferSelect;

export const replaceFindingStates = replacer(findingStates, findingStates.id);
export const replaceCauses = replacer(findingCauses, findingCauses.findingId);
export const selectByCause = selector(findingCauses, findingCauses.cause);
export const selectCauses = selector(findingCauses, findingCauses.findingId);

const statesBy = {
  id: selector(findingStates, findingStates.id),
  ownerId: selector(findingStates, findingStates.ownerId),
  activityId: selector(findingStates, findingStates.activityId),
  rule: selector(findingStates, findingStates.rule),
  status: selector(findingStates, findingStates.status),
};

/** With `by`, those that have one of the values there. Unlike a page, it has the findings that are not shown too. */
export function selectFindingStates(
  db: Reader,
  by?: keyof typeof statesBy,
  values: Iterable<string> = [],
): Promise<FindingStateRow[]> {
  return by ? statesBy[by](db, values) : db.orm.select().from(findingStates);
}

export async function setIncident(tx: Transaction, ids: string[], incidentId: string): Promise<void> {
  await tx.orm
    .update(findingStates)
    .set({ incidentId })
    .where(and(among(findingStates.id, ids), ne(findingStates.incidentId, incidentId)));
}

export const FACETS = ['status', 'kind', 'severity', 'rule', 'activityId', 'assigneeId'] as const;
export type Facet = (typeof FACETS)[number];
const COLUMNS = [...FACETS, 'id', 'ownerId', 'incidentId'] as const;

/** A finding must have one of the values of each list that is given. */
export type FindingCriteria = Partial<Record<(typeof COLUMNS)[number], string[]>> & {
  search?: { text: string; language: 'en' | 'de' };
};

const earlier = alias(findingStates, 'earlier');

function fitting(
  db: Reader,
  criteria: FindingCriteria,
  table: typeof findingStates | typeof earlier = findingStates,
): SQL | undefined {
  const { search } = criteria;
  const { ownerId } = db.visibility;
  const owned = (id: string) =>
    db.orm.select({ id: activityRows.id }).from(activityRows).where(eq(activityRows.ownerId, id));
  return and(
    criteria.status ? undefined : ne(table.status, ''),
    ...COLUMNS.map((column) => criteria[column] && among(table[column], criteria[column])),
    ownerId === null ? undefined : or(eq(table.assigneeId, ownerId), inArray(table.activityId, owned(ownerId))),
    // A hit would confirm a hidden name.
    search && contains(search.language === 'de' ? table.textDe : table.textEn, search.text),
    search && isVisible(db, table.jobNamespace, table.datasetNamespace),
  );
}

/** Undecided first, then the gravest, then the newest. */
export function pageOfFindings(db: Reader, criteria: FindingCriteria, slice: Slice): Promise<Rows<FindingStateRow>> {
  return selectPage(db, findingStates, fitting(db, criteria), [asc(findingStates.sortKey)], slice);
}

/** The first finding of each incident. */
export function selectLeadingFindings(
  db: Reader,
  criteria: FindingCriteria,
  { limit, offset }: Slice,
): Promise<FindingStateRow[]> {
  const ahead = db.orm
    .select({ id: earlier.id })
    .from(earlier)
    .where(
      and(
        eq(earlier.incidentId, findingStates.incidentId),
        lt(earlier.sortKey, findingStates.sortKey),
        fitting(db, criteria, earlier),
      ),
    );
  return db.orm
    .select()
    .from(findingStates)
    .where(and(fitting(db, criteria), notExists(ahead)))
    .orderBy(asc(findingStates.sortKey))
    .limit(limit)
    .offset(offset);
}

export async function countIncidents(db: Reader, criteria: FindingCriteria): Promise<number> {
  const [row] = await db.orm
    .select({ total: countDistinct(findingStates.incidentId) })
    .from(findingStates)
    .where(fitting(db, criteria));
  return row?.total ?? 0;
}

export async function countIncidentsBy(
  db: Reader,
  criteria: FindingCriteria,
  facet: Facet,
): Promise<Map<string | null, number>> {
  const column = findingStates[facet];
  const rows = await db.orm
    .select({ value: column, total: countDistinct(findingStates.incidentId) })
    .from(findingStates)
    .where(fitting(db, criteria))
    .groupBy(column);
  return new Map(rows.map(({ value, total }) => [value, total]));
}

/** How many findings of each kind first showed on each day since `from`. Days count from 1970. */
export function countFindingsByDay(
  db: Reader,
  from: number,
): Promise<{ kind: string; day: number; findings: number }[]> {
  const day = sql`${findingStates.firstSeen} / 86400000`.mapWith(Number);
  const { kind, firstSeen, status } = findingStates;
  return db.orm
    .select({ kind, day, findings: count() })
    .from(findingStates)
    .where(and(gte(firstSeen, from), ne(status, ''), ne(status, 'muted')))
    .groupBy(kind, day);
}
