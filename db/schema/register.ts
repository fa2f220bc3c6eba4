import { index, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** Where each job belongs now. No activity with `via` set means out of scope, or that it needs none; neither means the inbox. */
export const assignments = sqliteTable(
  'placements',
  {
    jobId: text('job_id').primaryKey(),
    activityId: text('activity_id'),
    via: text('via').$type<'person' | 'facet' | 'rule' | 'parent' | 'shared-run' | 'models' | 'children'>(),
    /** The rule or the other job that decided it. */
    viaId: text('via_id'),
  },
  (table) => [index('placements_by_activity').on(table.activityId)],
);
