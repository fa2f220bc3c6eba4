import { blob, index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { ExportRequest } from '@/lib/export/request';
import type { Message } from '@/lib/language/translate';

/** The installation's own values: its secrets and the progress of a rebuild. */
export const installation = sqliteTable('installation', {
  name: text('name').primaryKey(),
  value: text('value').notNull(),
});

export const sources = sqliteTable('sources', {
  id: text('id').primaryKey(),
  stored: integer('stored').notNull(),
  duplicates: integer('duplicates').notNull(),
  warned: integer('warned').notNull(),
  refused: integer('refused').notNull(),
  lastSeen: integer('last_seen').notNull(),
});

export const sourceNotes = sqliteTable(
  'source_notes',
  {
    sourceId: text('source_id').notNull(),
    kind: text('kind').$type<'warning' | 'refusal'>().notNull(),
    id: text('id').notNull(),
    message: text('message', { mode: 'json' }).$type<Message>().notNull(),
    count: integer('count').notNull(),
    lastSeen: integer('last_seen').notNull(),
    eventId: text('event_id'),
  },
  (table) => [primaryKey({ columns: [table.sourceId, table.kind, table.id] })],
);

/** Background work that waits or is under way. `id` is that of its export, delivery, connector or commit check. */
export const tasks = sqliteTable(
  'tasks',
  {
    kind: text('kind').$type<'export' | 'delivery' | 'connector' | 'commit-check'>().notNull(),
    id: text('id').notNull(),
    attempts: integer('attempts').notNull(),
    /** Under a lease, when that runs out. */
    dueAt: integer('due_at').notNull(),
    lease: text('lease'),
  },
  (table) => [primaryKey({ columns: [table.kind, table.id] }), index('tasks_due').on(table.kind, table.dueAt)],
);

export const exports = sqliteTable('exports', {
  id: text('id').primaryKey(),
  request: text('request', { mode: 'json' }).$type<ExportRequest>().notNull(),
  subject: text('subject'),
  status: text('status').$type<'queued' | 'rendering' | 'ready' | 'failed' | 'withdrawn'>().notNull(),
  progress: integer('progress').notNull(),
  actorId: text('actor_id').notNull(),
  actorName: text('actor_name').notNull(),
  createdAt: integer('created_at').notNull(),
  error: text('error'),
  sha256: text('sha256'),
  size: integer('size'),
  logSize: integer('log_size'),
});

export const exportFiles = sqliteTable('export_files', {
  id: text('id').primaryKey(),
  bytes: blob('bytes', { mode: 'buffer' }).notNull(),
});

/** The log holds each one's hash, in its `attachment` document. */
export const attachmentFiles = sqliteTable('attachment_files', {
  id: text('id').primaryKey(),
  bytes: blob('bytes', { mode: 'buffer' }).notNull(),
});
