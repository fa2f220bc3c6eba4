import type { SQL, SQLWrapper } from 'drizzle-orm';
import { or } from 'drizzle-orm';
import { among, contains } from '../dialect';
import { sourceNotes } from '../schema/operation';
import { findingStates } from '../schema/read-models';
import { commitChecks, deliveries } from '../schema/watch';
import type { Transaction } from '../store';
import { eraseHistory } from './history';
/** Drops what the installation noted about these events, or with this text in it. */
export async function forgetNotes(tx: Transaction, eventIds: string[], text: string | null): Promise<void> {
  await tx.orm.delete(sourceNotes).where(among(sourceNotes.eventId, eventIds));
  if (text === null) return;
  const holding = (...columns: SQLWrapper[]): SQL | undefined =>
    or(...columns.flatMap((column) => [text, JSON.stringify(text).slice(1, -1)].map((one) => contains(column, one))));
  await tx.orm.delete(sourceNotes).where(holding(sourceNotes.message));
  await tx.orm.delete(deliveries).where(holding(deliveries.notice));
  await tx.orm.delete(commitChecks).where(holding(commitChecks.namespace, commitChecks.repository, commitChecks.path));
}

/** For a text that stood in a name. The rebuild that follows raises the open findings again. */
export async function forgetName(tx: Transaction, text: string, erasedBy: number): Promise<void> {
  const texts = [text, JSON.stringify(text).slice(1, -1)];
  const { subject, details } = findingStates;
  await tx.orm
    .delete(findingStates)
    .where(or(...texts.flatMap((one) => [contains(subject, one), contains(details, one)])));
  await eraseHistory(tx, texts, erasedBy);
}
