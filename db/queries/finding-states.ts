import { and, asc, countDistinct, eq, inArray, lt, ne, not, notExists, or, type SQL } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { among, contains } from '../dialect';
import type { Slice } from '../paging';
import { selector } from '../row-reader';
import { replacer } from '../row-writer';
import { activityRows, findingCauses, findingStates } from '../schema/read-models';
import type { Reader, Transaction } from '../store';

export type FindingStateRow = typeof findingStates.$inferSelect;

export const replaceFindingStates = replacer(findingStates, findingStates.id);
export const replaceCauses = replacer(findingCauses, findingCauses.findingId);
export const selectByCause = selector(findingCauses, findingCauses.cause);
export const selectCauses = selector(findingCauses, findingCauses.findingId);

/** With `by`, those that have one of the values there. Unlike a page, it has the findings that are not shown too. */
export function selectFindingStates(
  db: Reader,
  by?: 'id' | 'ownerId' | 'activityId' | 'rule' | 'status',
  values: Iterable<string> = [],
): Promise<FindingStateRow[]> {
  return db.orm
    .select()
    .from(findingStates)
    .where(by && among(findingStates[by], values));
}

export async function setIncident(tx: Transaction, ids: string[], incidentId: string): Promise<void> {
  await tx.orm
    .update(findingStates)
    .set({ incidentId })
    .where(and(among(findingStates.id, ids), ne(findingStates.incidentId, incidentId)));
}

/** Whose findings a query may give, and whose text it must not search. */
export interface FindingScope {
  /** Only those that are assigned to this person, or belong to an activity of theirs. */
  personId: string | null;
  hidden: string[];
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
  { personId, hidden }: FindingScope,
  criteria: FindingCriteria,
  table: typeof findingStates | typeof earlier = findingStates,
): SQL | undefined {
  const { search } = criteria;
  const owned = (id: string) =>
    db.orm.select({ id: activityRows.id }).from(activityRows).where(eq(activityRows.ownerId, id));
  return and(
    criteria.status ? undefined : ne(table.status, ''),
    ...COLUMNS.map((column) => criteria[column] && among(table[column], criteria[column])),
    personId === null ? undefined : or(eq(table.assigneeId, personId), inArray(table.activityId, owned(personId))),
    // A hit would confirm a hidden name.
    search &&
      and(
        contains(search.language === 'de' ? table.textDe : table.textEn, search.text),
        not(among(table.jobNamespace, hidden)),
        not(among(table.datasetNamespace, hidden)),
      ),
  );
}

/** Undecided first, then the gravest, then the newest. */
export function selectFittingFindings(
  db: Reader,
  scope: FindingScope,
  criteria: FindingCriteria,
  { limit, offset }: Slice,
): Promise<FindingStateRow[]> {
  return db.orm
    .select()
    .from(findingStates)
    .where(fitting(db, scope, criteria))
    .orderBy(asc(findingStates.sortKey))
    .limit(limit)
    .offset(offset);
}

export function countFindings(db: Reader, scope: FindingScope, criteria: FindingCriteria): Promise<number> {
  return db.orm.$count(findingStates, fitting(db, scope, criteria));
}

/** The first finding of each incident. */
export function selectLeadingFindings(
  db: Reader,
  scope: FindingScope,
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
        fitting(db, scope, criteria, earlier),
      ),
    );
  return db.orm
    .select()
    .from(findingStates)
    .where(and(fitting(db, scope, criteria), notExists(ahead)))
    .orderBy(asc(findingStates.sortKey))
    .limit(limit)
    .offset(offset);
}

export function selectIncidentMembers(
  db: Reader,
  scope: FindingScope,
  criteria: FindingCriteria,
): Promise<Pick<FindingStateRow, 'id' | 'kind' | 'incidentId'>[]> {
  const { id, kind, incidentId } = findingStates;
  return db.orm
    .select({ id, kind, incidentId })
    .from(findingStates)
    .where(fitting(db, scope, criteria));
}

export async function countIncidents(db: Reader, scope: FindingScope, criteria: FindingCriteria): Promise<number> {
  const [row] = await db.orm
    .select({ total: countDistinct(findingStates.incidentId) })
    .from(findingStates)
    .where(fitting(db, scope, criteria));
  return row?.total ?? 0;
}

export async function countIncidentsBy(
  db: Reader,
  scope: FindingScope,
  criteria: FindingCriteria,
  facet: Facet,
): Promise<Map<string | null, number>> {
  const column = findingStates[facet];
  const rows = await db.orm
    .select({ value: column, total: countDistinct(findingStates.incidentId) })
    .from(findingStates)
    .where(fitting(db, scope, criteria))
    .groupBy(column);
  return new Map(rows.map(({ value, total }) => [value, total]));
}
