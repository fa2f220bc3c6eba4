import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Subject } from '@/lib/findings/rule';

export const findings = sqliteTable(
  'findings',
  {
    id: text('id').primaryKey(),
    rule: text('rule').notNull(),
    subject: text('subject', { mode: 'json' }).$type<Subject>().notNull(),
    jobId: text('job_id'),
    /** The purpose that the latest occurrence ran under. */
    purpose: text('purpose'),
    /** The run of the latest occurrence. */
    runKey: text('run_key').notNull(),
    occurrences: integer('occurrences').notNull(),
    /** How many of them only warned. */
    warnings: integer('warnings').notNull().default(0),
    firstSeen: integer('first_seen').notNull(),
    lastSeen: integer('last_seen').notNull(),
  },
  (table) => [index('findings_by_job').on(table.jobId)],
);

export const occurrences = sqliteTable(
  'occurrences',
  {
    findingId: text('finding_id').notNull(),
    runKey: text('run_key').notNull(),
    at: integer('at').notNull(),
    purpose: text('purpose'),
  },
  (table) => [
    primaryKey({ columns: [table.findingId, table.runKey] }),
    index('occurrences_by_time').on(table.findingId, table.at, table.runKey),
  ],
);
