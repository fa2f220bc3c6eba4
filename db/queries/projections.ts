import { sql } from 'drizzle-orm';
import * as findings from '../schema/findings';
import * as lineage from '../schema/lineage';
import * as readModels from '../schema/read-models';
import { assignments } from '../schema/register';
import type { Transaction } from '../store';

export async function clearProjections(tx: Transaction): Promise<void> {
  // Since when a finding has stood is in no event, so its state stays.
  const { findingStates, ...derived } = readModels;
  for (const table of [lineage, findings, derived, { assignments }].flatMap(Object.values)) await tx.orm.delete(table);
}

/** Deletes up to `limit` rows of the tables that grow with history, findings first. False once they are empty. */
export async function deleteSomeProjections(tx: Transaction, limit: number): Promise<boolean> {
  for (const [table, key] of [
    [findings.findings, 'id'],
    [findings.occurrences, 'finding_id, run_key'],
    [lineage.runs, 'id'],
  ] as const) {
    const some = sql`select ${sql.raw(key)} from ${table} limit ${limit}`;
    const deleted = await tx.orm
      .delete(table)
      .where(sql`(${sql.raw(key)}) in (${some})`)
      .returning({ one: sql`1` });
    if (deleted.length === limit) return true;
  }
  return false;
}
