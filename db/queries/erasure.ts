import { and, eq, inArray, isNotNull, like, ne, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { among } from '../dialect';
import { forEachRow } from '../prepared';
import { connectorStates, relayed } from '../schema/connectors';
import { erasures, history, log } from '../schema/evidence';
import { exports, installation, sourceNotes } from '../schema/operation';
import { findingStates } from '../schema/read-models';
import { commitChecks, deliveries } from '../schema/watch';
import type { Reader, Transaction } from '../store';
import type { HistoryRow } from './history';
import { forgetUnreadTexts } from './unread-rows';

type Holds = (text: string) => boolean;

export async function forgetNotesOf(tx: Transaction, eventIds: string[]): Promise<void> {
  await tx.orm.delete(sourceNotes).where(among(sourceNotes.eventId, eventIds));
}

/** Drops what the installation noted for its own use, where that holds a text. */
export async function forgetTexts(tx: Transaction, holds: Holds, mask: (text: string) => string): Promise<void> {
  const holding = <Row>(rows: Row[]): Row[] =>
    rows.filter((row) => holds(JSON.stringify(Object.values(row as object).at(-1))));
  const ids = (rows: { id: string }[]): string[] => holding(rows).map(({ id }) => id);
  const notes = await tx.orm.select({ id: sourceNotes.id, text: sourceNotes.message }).from(sourceNotes);
  await tx.orm.delete(sourceNotes).where(among(sourceNotes.id, ids(notes)));
  const notices = await tx.orm.select({ id: deliveries.id, text: deliveries.notice }).from(deliveries);
  await tx.orm.delete(deliveries).where(among(deliveries.id, ids(notices)));
  const errors = await tx.orm.select({ id: connectorStates.id, text: connectorStates.error }).from(connectorStates);
  await tx.orm
    .update(connectorStates)
    .set({ error: null })
    .where(among(connectorStates.id, ids(errors)));
  await forgetUnreadTexts(tx, holds);
  const inherited = await tx.orm
    .select({ id: installation.name, text: installation.value })
    .from(installation)
    .where(like(installation.name, 'inherited-tags:%'));
  await tx.orm.delete(installation).where(among(installation.name, ids(inherited)));
  const answers = await tx.orm
    .select({ position: relayed.position, text: relayed.detail })
    .from(relayed)
    .where(isNotNull(relayed.detail));
  const positions = holding(answers).map(({ position }) => position);
  await tx.orm.update(relayed).set({ detail: null }).where(among(relayed.position, positions));
  for (const { id, subject } of await tx.orm.select({ id: exports.id, subject: exports.subject }).from(exports))
    if (subject && mask(subject) !== subject)
      await tx.orm
        .update(exports)
        .set({ subject: mask(subject) })
        .where(eq(exports.id, id));
}

export async function selectCommitCheckIds(db: Reader, holds: Holds): Promise<string[]> {
  const rows = await db.orm.select().from(commitChecks);
  return rows
    .filter((row) => holds([row.commit, row.namespace, row.repository, row.path].join('\n')))
    .map(({ id }) => id);
}

export async function deleteCommitChecks(tx: Transaction, ids: string[]): Promise<void> {
  await tx.orm.delete(commitChecks).where(among(commitChecks.id, ids));
}

type MaskedRow = Pick<HistoryRow, 'position' | 'body'>;

const replaceStates = forEachRow<MaskedRow & { erasedBy: number }>((orm) =>
  orm
    .update(history)
    .set({ body: sql`${sql.placeholder('body')}`, gist: '', erasedBy: sql`${sql.placeholder('erasedBy')}` })
    .where(eq(history.position, sql.placeholder('position'))),
);

/** The findings among them lose their stored state, and the rebuild takes it from the history again. */
export async function eraseHistory(tx: Transaction, rows: MaskedRow[], erasedBy: number): Promise<void> {
  if (rows.length === 0) return;
  await replaceStates(
    tx,
    rows.map(({ position, body }) => ({ position, body, erasedBy })),
  );
  const erased = tx.orm.select({ id: history.id }).from(history).where(eq(history.erasedBy, erasedBy));
  await tx.orm.delete(findingStates).where(inArray(findingStates.id, erased));
}

export function selectErasedHistory(db: Reader): Promise<(MaskedRow & { digest: string })[]> {
  const { position, digest, body } = history;
  return db.orm.select({ position, digest, body }).from(history).where(isNotNull(history.erasedBy));
}

/** But for those that this actor erased. */
export function selectErasedEntries(
  db: Reader,
  without: string,
): Promise<{ position: number; leaf: Buffer; outline: Buffer }[]> {
  const erasure = alias(log, 'erasure');
  return db.orm
    .select({ position: log.position, leaf: log.leaf, outline: erasures.outline })
    .from(erasures)
    .innerJoin(log, eq(log.position, erasures.position))
    .innerJoin(erasure, and(eq(erasure.position, erasures.actPosition), ne(erasure.source, without)));
}
