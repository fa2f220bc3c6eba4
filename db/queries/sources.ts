import { desc } from 'drizzle-orm';
import { inserter } from '../row-writer';
import { sourceNotes, sources } from '../schema/operation';
import type { Reader, Transaction } from '../store';

export type SourceRow = typeof sources.$inferSelect;
export type SourceNoteRow = typeof sourceNotes.$inferSelect;

const NOTES_KEPT = 50;

export const addToSources = inserter(
  sources,
  `on conflict (id) do update set last_seen = excluded.last_seen,
     ${['stored', 'duplicates', 'warned', 'refused'].map((column) => `${column} = sources.${column} + excluded.${column}`)}`,
);

const countNotes = inserter(
  sourceNotes,
  `on conflict (source_id, kind, id) do update
     set count = source_notes.count + excluded.count, last_seen = excluded.last_seen, event_id = excluded.event_id`,
);

/** Counts repeats, and keeps only the latest notes of each source and kind. */
export async function addSourceNotes(tx: Transaction, notes: SourceNoteRow[]): Promise<void> {
  await countNotes(tx, notes);
  const lists = new Map(notes.map(({ sourceId, kind }) => [`${sourceId} ${kind}`, [sourceId, kind, sourceId, kind]]));
  await tx.connection.executeEach(
    `delete from source_notes where source_id = ? and kind = ? and id not in
       (select id from source_notes where source_id = ? and kind = ? order by last_seen desc limit ${NOTES_KEPT})`,
    [...lists.values()],
  );
}

export function selectSources(db: Reader): Promise<SourceRow[]> {
  return db.orm.select().from(sources).orderBy(desc(sources.lastSeen));
}

export function selectSourceNotes(db: Reader): Promise<SourceNoteRow[]> {
  return db.orm.select().from(sourceNotes).orderBy(desc(sourceNotes.lastSeen));
}
