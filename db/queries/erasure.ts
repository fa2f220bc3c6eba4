import type { SQL, SQLWrapper } from 'drizzle-orm';
import { or } from 'drizzle-orm';
import { among, contains } from '../dialect';
import { sourceNotes } from '../schema/operation';
import { listedActivities, listedFindings } from '../schema/views';
import { commitChecks, conditions, deliveries } from '../schema/watch';
import type { Transaction } from '../store';
/** Drops what the installation noted about these events, or with this text in it. Open conditions are noticed again. */
export async function forgetNotes(tx: Transaction, eventIds: string[], text: string | null): Promise<void> {
  await tx.orm.delete(sourceNotes).where(among(sourceNotes.eventId, eventIds));
  if (text === null) return;
  const holding = (...columns: SQLWrapper[]): SQL | undefined =>
    or(...columns.flatMap((column) => [text, JSON.stringify(text).slice(1, -1)].map((one) => contains(column, one))));
  await tx.orm.delete(sourceNotes).where(holding(sourceNotes.message));
  await tx.orm.delete(conditions).where(holding(conditions.subject, conditions.account));
  await tx.orm.delete(listedFindings);
  await tx.orm.delete(listedActivities);
  await tx.orm.delete(deliveries).where(holding(deliveries.notice));
  await tx.orm.delete(commitChecks).where(holding(commitChecks.namespace, commitChecks.repository, commitChecks.path));
}
