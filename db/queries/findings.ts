import { and, asc, count, desc, eq, lte, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import { among } from '../dialect';
import { forEachRow } from '../prepared';
import { inserter, KEEP_EXISTING } from '../row-writer';
import { findings, occurrences } from '../schema/findings';
import type { Reader, Transaction } from '../store';

export type FindingRow = typeof findings.$inferSelect;
export type OccurrenceRow = typeof occurrences.$inferSelect;

export const insertFindings = inserter(findings, KEEP_EXISTING);
export const insertOccurrences = inserter(occurrences);

export const deleteOccurrences = forEachRow<OccurrenceRow>((orm) =>
  orm
    .delete(occurrences)
    .where(
      and(eq(occurrences.findingId, sql.placeholder('findingId')), eq(occurrences.runKey, sql.placeholder('runKey'))),
    ),
);

export interface Recount {
  id: string;
  occurrences: number;
  warnings: number;
}

const recounted = eq(findings.id, sql.placeholder('id'));
const newCount = sql`${findings.occurrences} + ${sql.placeholder('occurrences')}`;

const dropEmptied = forEachRow<Recount>((orm) => orm.delete(findings).where(and(recounted, eq(newCount, 0))));
const recount = forEachRow<Recount>((orm) => {
  const first = (column: SQLiteColumn, order: typeof asc): SQL =>
    sql`${orm.select({ column }).from(occurrences).where(eq(occurrences.findingId, findings.id)).orderBy(order(occurrences.at), order(occurrences.runKey)).limit(1)}`;
  return orm
    .update(findings)
    .set({
      occurrences: newCount,
      warnings: sql`${findings.warnings} + ${sql.placeholder('warnings')}`,
      firstSeen: first(occurrences.at, asc),
      lastSeen: first(occurrences.at, desc),
      purpose: first(occurrences.purpose, desc),
      runKey: first(occurrences.runKey, desc),
    })
    .where(recounted);
});

/** Moves each count by its difference, reads the bounds again, and drops findings that have no occurrence left. */
export async function recountFindings(tx: Transaction, changes: Recount[]): Promise<void> {
  await dropEmptied(tx, changes);
  await recount(tx, changes);
}

/** The findings with these ids that runs have raised, or all. */
export function selectFindings(db: Reader, ids?: Iterable<string>): Promise<FindingRow[]> {
  return db.orm
    .select()
    .from(findings)
    .where(ids && among(findings.id, ids));
}

export function selectLatestOccurrences(db: Reader, findingId: string, limit: number): Promise<OccurrenceRow[]> {
  return db.orm
    .select()
    .from(occurrences)
    .where(eq(occurrences.findingId, findingId))
    .orderBy(desc(occurrences.at), desc(occurrences.runKey))
    .limit(limit);
}

export function countOccurrences(
  db: Reader,
  findingIds: string[],
  until: number,
): Promise<{ id: string; occurrences: number; lastSeen: number }[]> {
  return db.orm
    .select({ id: occurrences.findingId, occurrences: count(), lastSeen: sql<number>`max(${occurrences.at})` })
    .from(occurrences)
    .where(and(among(occurrences.findingId, findingIds), lte(occurrences.at, until)))
    .groupBy(occurrences.findingId);
}
