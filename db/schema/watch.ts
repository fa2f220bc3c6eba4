import { integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Outcomes } from '@/lib/lineage/commit-check';
import type { Notice } from '@/lib/notifications/notice';

// What the installation noticed and passed on. Events cannot give it back, so a rebuild keeps it.

/** A commit as runs reported it, and what the repositories said. */
export const commitChecks = sqliteTable('commit_checks', {
  id: text('id').primaryKey(),
  commit: text('commit').notNull(),
  namespace: text('namespace').notNull(),
  repository: text('repository'),
  path: text('path'),
  outcomes: text('outcomes', { mode: 'json' }).$type<Outcomes>().notNull(),
  unavailable: text('unavailable'),
});

/** Which findings a channel has been told of. A finding that opens again has another `episode`. */
export const announcements = sqliteTable(
  'announcements',
  {
    channelId: text('channel_id').notNull(),
    findingId: text('finding_id').notNull(),
    episode: text('episode').notNull(),
    at: integer('at').notNull(),
  },
  (table) => [primaryKey({ columns: [table.channelId, table.findingId] })],
);

export const deliveries = sqliteTable('deliveries', {
  id: text('id').primaryKey(),
  channelId: text('channel_id').notNull(),
  notice: text('notice', { mode: 'json' }).$type<Notice>().notNull(),
  status: text('status').$type<'queued' | 'delivered' | 'failed'>().notNull(),
  attempts: integer('attempts').notNull(),
  error: text('error'),
  createdAt: integer('created_at').notNull(),
});
