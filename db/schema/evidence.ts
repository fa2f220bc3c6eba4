import { blob, index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** Every event and every human act, in the order they were committed. Triggers keep it append-only. */
export const log = sqliteTable('log', {
  position: integer('position').primaryKey(),
  kind: text('kind').$type<'event' | 'act'>().notNull(),
  at: integer('at').notNull(),
  source: text('source').notNull(),
  salt: blob('salt', { mode: 'buffer' }).notNull(),
  leaf: blob('leaf', { mode: 'buffer' }).notNull(),
  bytes: blob('bytes', { mode: 'buffer' }).notNull(),
});

/** Finds an event's log entry. It outlives a rebuild, so an event that cannot be projected stays listed. */
export const events = sqliteTable(
  'events',
  {
    position: integer('position').primaryKey(),
    id: text('id').notNull().unique(),
    eventType: text('event_type'),
    eventTime: integer('event_time').notNull(),
    jobNamespace: text('job_namespace'),
    jobName: text('job_name'),
    runId: text('run_id'),
  },
  (table) => [index('events_by_run').on(table.runId)],
);

/** What people have stated, one row per revision. A null body is a removal. */
export const documents = sqliteTable(
  'documents',
  {
    kind: text('kind').notNull(),
    id: text('id').notNull(),
    revision: integer('revision').notNull(),
    latest: integer('latest', { mode: 'boolean' }).notNull(),
    position: integer('position').notNull(),
    at: integer('at').notNull(),
    action: text('action').notNull(),
    actorId: text('actor_id').notNull(),
    actorName: text('actor_name').notNull(),
    body: text('body', { mode: 'json' }),
  },
  (table) => [
    primaryKey({ columns: [table.kind, table.id, table.revision] }),
    index('documents_latest').on(table.kind, table.latest, table.id),
  ],
);
