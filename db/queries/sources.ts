import { and, desc, eq, notInArray, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import { forEachRow } from '../prepared';
import { excluded, inserter } from '../row-writer';
import { sourceNotes, sources } from '../schema/operation';
import type { Reader, Transaction } from '../store';

export type SourceRow = typeof sources.$inferSelect;
export type SourceNoteRow = typeof sourceNotes.$inferSelect;

const NOTES_KEPT = 50;

const sum = (column: SQLiteColumn): SQL => sql`${column} + ${excluded(column)}`;

export const addToSources = inserter(sources, {
  target: [sources.id],
  set: {
    lastSeen: excluded(sources.lastSeen),
    stored: sum(sources.stored),
    duplicates: sum(sources.duplicates),
    warned: sum(sources.warned),
    refused: sum(sources.refused),
  },
});

const countNotes = inserter(sourceNotes, {
  target: [sourceNotes.sourceId, sourceNotes.kind, sourceNotes.id],
  set: {
    count: sum(sourceNotes.count),
    lastSeen: excluded(sourceNotes.lastSeen),
    eventId: excluded(sourceNotes.eventId),
  },
});

const dropOldNotes = forEachRow<SourceNoteRow>((orm) => {
  const alike = and(
    eq(sourceNotes.sourceId, sql.placeholder('sourceId')),
    eq(sourceNotes.kind, sql.placeholder('kind')),
  );
  const kept = orm
    .select({ id: sourceNotes.id })
    .from(sourceNotes)
    .where(alike)
    .orderBy(desc(sourceNotes.lastSeen))
    .limit(NOTES_KEPT);
  return orm.delete(sourceNotes).where(and(alike, notInArray(sourceNotes.id, kept)));
});

/** Counts repeats, and keeps only the latest notes of each source and kind. */
export async function addSourceNotes(tx: Transaction, notes: SourceNoteRow[]): Promise<void> {
  await countNotes(tx, notes);
  await dropOldNotes(tx, [...new Map(notes.map((note) => [`${note.sourceId} ${note.kind}`, note])).values()]);
}

export function selectSources(db: Reader): Promise<SourceRow[]> {
  return db.orm.select().from(sources).orderBy(desc(sources.lastSeen));
}

export function selectSourceNotes(db: Reader): Promise<SourceNoteRow[]> {
  return db.orm.select().from(sourceNotes).orderBy(desc(sourceNotes.lastSeen));
}
