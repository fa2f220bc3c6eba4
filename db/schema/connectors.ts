import { sql } from 'drizzle-orm';
import { blob, index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Message } from '@/lib/language/translate';

export const connectorStates = sqliteTable('connector_states', {
  id: text('id').primaryKey(),
  /** Each kind of connector has a shape of its own. */
  cursor: text('cursor', { mode: 'json' }),
  progress: text('progress'),
  lastSuccessAt: integer('last_success_at'),
  error: text('error'),
  errorAt: integer('error_at'),
});

/** What became of an event at a relay's target. `payload` is a digest of what was sent, where that was not the event itself. */
export const relayed = sqliteTable(
  'relayed',
  {
    connectorId: text('connector_id').notNull(),
    position: integer('position').notNull(),
    status: text('status').$type<'accepted' | 'refused' | 'left-out'>().notNull(),
    detail: text('detail', { mode: 'json' }).$type<Message>(),
    payload: text('payload'),
    at: integer('at').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.connectorId, table.position] }),
    index('relayed_by_payload').on(table.payload).where(sql`payload is not null`),
  ],
);

/** A row or a message that a connector could not read, or only in part. It stays until it is read or discarded. */
export const unreadRows = sqliteTable(
  'unread_rows',
  {
    id: text('id').primaryKey(),
    sourceId: text('source_id').notNull(),
    place: text('place').notNull(),
    cause: text('cause', { mode: 'json' }).$type<Message>().notNull(),
    /** The stretch of the source's history that holds it. */
    stretchFrom: integer('stretch_from'),
    stretchTo: integer('stretch_to'),
    /** Kept only where the source forgets, as Kafka does. */
    content: blob('content', { mode: 'buffer' }),
    /** Somebody has asked for it to be read again. */
    again: integer('again', { mode: 'boolean' }).notNull(),
    at: integer('at').notNull(),
  },
  (table) => [index('unread_rows_by_source').on(table.sourceId, table.at)],
);
