// Activities and findings are worked out by the app. These copies stand behind their SQL views.

import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';

export const listedActivities = sqliteTable('listed_activities', {
  id: text('id').primaryKey(),
  name: text('name').notNull(),
  status: text('status').notNull(),
  version: integer('version').notNull(),
  role: text('role').notNull(),
  owner: text('owner'),
  purposes: text('purposes').notNull(),
  missing: text('missing').notNull(),
  jobs: integer('jobs').notNull(),
});

export const listedFindings = sqliteTable('listed_findings', {
  id: text('id').primaryKey(),
  rule: text('rule').notNull(),
  kind: text('kind').notNull(),
  severity: text('severity').notNull(),
  status: text('status').notNull(),
  headline: text('headline').notNull(),
  activityId: text('activity_id'),
  occurrences: integer('occurrences').notNull(),
  firstSeen: text('first_seen').notNull(),
  lastSeen: text('last_seen').notNull(),
});
