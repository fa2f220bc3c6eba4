import { and, count, desc, eq, lte, sql } from 'drizzle-orm';
import { among } from '../dialect';
import { wholeTable } from '../row-reader';
import { inserter, KEEP_EXISTING } from '../row-writer';
import { findings, occurrences } from '../schema/findings';
import type { Reader, Transaction } from '../store';

export type FindingRow = typeof findings.$inferSelect;
export type OccurrenceRow = typeof occurrences.$inferSelect;

export const insertFindings = inserter(findings, KEEP_EXISTING);
export const insertOccurrences = inserter(occurrences);

export function deleteOccurrences(tx: Transaction, rows: OccurrenceRow[]): Promise<void> {
  return tx.connection.executeEach(
    'delete from occurrences where finding_id = ? and run_key = ?',
    rows.map((row) => [row.findingId, row.runKey]),
  );
}

const occurrenceAt = (column: string, order: 'asc' | 'desc'): string =>
  `(select ${column} from occurrences where finding_id = findings.id order by at ${order}, run_key ${order} limit 1)`;

export interface Recount {
  id: string;
  occurrences: number;
  warnings: number;
}

/** Moves each count by its difference, reads the bounds again, and drops findings that have no occurrence left. */
export async function recountFindings(tx: Transaction, changes: Recount[]): Promise<void> {
  await tx.connection.executeEach(
    'delete from findings where id = ? and occurrences + ? = 0',
    changes.map(({ id, occurrences }) => [id, occurrences]),
  );
  await tx.connection.executeEach(
    `update findings set occurrences = occurrences + ?, warnings = warnings + ?, first_seen = ${occurrenceAt('at', 'asc')},
       last_seen = ${occurrenceAt('at', 'desc')}, purpose = ${occurrenceAt('purpose', 'desc')},
       run_key = ${occurrenceAt('run_key', 'desc')} where id = ?`,
    changes.map(({ id, occurrences, warnings }) => [occurrences, warnings, id]),
  );
}

const allFindings = wholeTable(findings);

export function selectFindings(
  db: Reader,
  filter: { ids?: Iterable<string>; jobIds?: Iterable<string> } = {},
): Promise<FindingRow[]> {
  if (!filter.ids && !filter.jobIds) return allFindings(db);
  return db.orm
    .select()
    .from(findings)
    .where(and(filter.ids && among(findings.id, filter.ids), filter.jobIds && among(findings.jobId, filter.jobIds)));
}

export function selectLatestOccurrences(db: Reader, findingId: string, limit: number): Promise<OccurrenceRow[]> {
  return db.orm
    .select()
    .from(occurrences)
    .where(eq(occurrences.findingId, findingId))
    .orderBy(desc(occurrences.at), desc(occurrences.runKey))
    .limit(limit);
}

export function tallyOccurrences(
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
