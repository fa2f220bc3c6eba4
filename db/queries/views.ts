import { inserter } from '../row-writer';
import { listedActivities, listedFindings } from '../schema/views';
import type { Transaction } from '../store';

export async function replaceListings(
  tx: Transaction,
  activities: (typeof listedActivities.$inferSelect)[],
  findings: (typeof listedFindings.$inferSelect)[],
): Promise<void> {
  await tx.orm.delete(listedActivities);
  await tx.orm.delete(listedFindings);
  await inserter(listedActivities)(tx, activities);
  await inserter(listedFindings)(tx, findings);
}
