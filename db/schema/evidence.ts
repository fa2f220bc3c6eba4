import { sql } from 'drizzle-orm';
import { blob, index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Checkpoint } from '@/lib/export/signing/checkpoint';

/** Every event and every human audit event, in the order they were committed. Triggers keep it append-only. */
export const log = sqliteTable(
  'log',
  {
    position: integer('position').primaryKey(),
    kind: text('kind').$type<'event' | 'act'>().notNull(),
    at: integer('at').notNull(),
    source: text('source').notNull(),
    salt: blob('salt', { mode: 'buffer' }).notNull(),
    leaf: blob('leaf', { mode: 'buffer' }).notNull(),
    /** An event's are packed; see `db/packing.ts`. */
    bytes: blob('bytes', { mode: 'buffer' }).notNull(),
  },
  (table) => [index('log_acts').on(table.position).where(sql`kind = 'act'`)],
);

/** Finds an event's log entry. It outlives a rebuild, so an event that cannot be projected stays listed. */
export const events = sqliteTable(
  'events',
  {
    position: integer('position').primaryKey(),
    id: text('id').notNull().unique(),
    environment: text('environment'),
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
    /** Read through the schema of its `kind`. */
    body: text('body', { mode: 'json' }),
  },
  (table) => [
    primaryKey({ columns: [table.kind, table.id, table.revision] }),
    index('documents_latest').on(table.kind, table.latest, table.id),
    index('documents_by_position').on(table.position),
  ],
);

/** The roots of the log's complete subtrees, so that a proof reads a few rows. */
export const treeNodes = sqliteTable(
  'tree_nodes',
  {
    start: integer('start').notNull(),
    size: integer('size').notNull(),
    hash: blob('hash', { mode: 'buffer' }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.size, table.start] })],
);

/** What stays of an erased entry: the hash that its leaf commits to, and an outline to take its place. */
export const erasures = sqliteTable('erasures', {
  position: integer('position').primaryKey(),
  actPosition: integer('act_position').notNull(),
  content: text('content').notNull(),
  outline: blob('outline', { mode: 'buffer' }).notNull(),
});

export const checkpoints = sqliteTable('checkpoints', {
  size: integer('size').primaryKey(),
  checkpoint: text('checkpoint', { mode: 'json' }).$type<Checkpoint>().notNull(),
});

/**
 * What the installation knew of each finding, job, activity and piece of lineage, from when and until when. A null body says that it was
 * gone. Rows are only added and closed; a hash chain runs through them, and each export enters its head in the log.
 */
export const history = sqliteTable(
  'history',
  {
    position: integer('position').primaryKey(),
    kind: text('kind').$type<'finding' | 'job' | 'activity' | 'footprint' | 'dataset'>().notNull(),
    id: text('id').notNull(),
    validFrom: integer('valid_from').notNull(),
    validTo: integer('valid_to'),
    /** Of the part of the body whose change makes a new row. */
    gist: text('gist').notNull(),
    digest: text('digest').notNull(),
    /** Read through the schema of its `kind`. */
    body: text('body'),
    /** The log entry of the erasure that changed its body. */
    erasedBy: integer('erased_by'),
  },
  (table) => [index('history_by_end').on(table.kind, table.validTo, table.id)],
);
