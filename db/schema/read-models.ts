import { sql } from 'drizzle-orm';
import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Finding } from '@/lib/findings/finding';
import type { Details, Subject } from '@/lib/findings/rule';
import type { DatasetSummary } from '@/lib/projections/datasets';
import type { Activity } from '@/lib/register/activities/activity';
import type { Outline } from '@/lib/register/activities/outline';
import type { Group, InboxJob } from '@/lib/register/assignment/inbox';
import type { JobSummary } from '@/lib/register/assignment/job-summaries';
import type { Evidence } from '@/lib/register/evidence/evidence';

// What the projector works out from lineage and documents. Pages and lists read these, and nothing else writes them.

/** What has to be worked out again, because of the log entry at `position`. */
export const dirty = sqliteTable(
  'dirty',
  { kind: text('kind').notNull(), id: text('id').notNull(), position: integer('position').notNull() },
  (table) => [primaryKey({ columns: [table.kind, table.id] })],
);

/** What will be dirty once a time has come. */
export const timers = sqliteTable(
  'timers',
  { kind: text('kind').notNull(), id: text('id').notNull(), dueAt: integer('due_at').notNull() },
  (table) => [primaryKey({ columns: [table.kind, table.id] }), index('timers_due').on(table.dueAt)],
);

/** The columns that the register is filtered, sorted and counted by. Lists are words with a space on either side. */
export const activityRows = sqliteTable(
  'activity_rows',
  {
    id: text('id').primaryKey(),
    name: text('name').notNull(),
    sortKey: text('sort_key').notNull(),
    status: text('status').$type<'draft' | 'submitted' | 'approved' | 'retired'>().notNull(),
    version: integer('version').notNull(),
    approved: integer('approved', { mode: 'boolean' }).notNull(),
    role: text('role').notNull(),
    entityId: text('entity_id').notNull(),
    ownerId: text('owner_id'),
    owner: text('owner'),
    purposes: text('purposes', { mode: 'json' }).$type<{ purpose: string; legalBasis: string | null }[]>().notNull(),
    bases: text('bases').notNull(),
    needs: text('needs').notNull(),
    missing: text('missing').notNull(),
    open: integer('open').notNull(),
    jobs: integer('jobs').notNull(),
    entries: integer('entries').notNull(),
    evidenced: integer('evidenced').notNull(),
    /** It has data under Art. 9 or 10, or needs an impact assessment. Its findings weigh more. */
    sensitive: integer('sensitive', { mode: 'boolean' }).notNull(),
  },
  (table) => [index('activity_rows_in_order').on(table.sortKey, table.id)],
);

/** The large parts of an activity, apart so that counting never reads them. */
export const activityDetails = sqliteTable('activity_details', {
  id: text('id').primaryKey(),
  textEn: text('text_en').notNull(),
  textDe: text('text_de').notNull(),
  activity: text('activity', { mode: 'json' }).$type<Activity>().notNull(),
  evidence: text('evidence', { mode: 'json' }).$type<Evidence>().notNull(),
});

/** Of the activities that are not retired. */
export const activityOutlines = sqliteTable('activity_outlines', {
  id: text('id').primaryKey(),
  outline: text('outline', { mode: 'json' }).$type<Outline>().notNull(),
});

/**
 * Which groups of people and systems an activity names, whose data a dataset holds, and where it lies: `tied` to a
 * system of the catalogue or not. `key` is the term's digest.
 */
export const terms = sqliteTable(
  'terms',
  {
    ownerId: text('owner_id').notNull(),
    kind: text('kind').$type<'names-subject' | 'names-system' | 'holds-subject' | 'tied-in' | 'untied-in'>().notNull(),
    key: text('key').notNull(),
    term: text('term').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.ownerId, table.kind, table.key] }),
    index('terms_by_key').on(table.kind, table.key, table.ownerId),
  ],
);

/** Nobody has said whose data they hold. Every request for access lists them all. */
export const unplacedDatasets = sqliteTable('unplaced_datasets', {
  id: text('id').primaryKey(),
  system: text('system').notNull(),
  namespace: text('namespace').notNull(),
  name: text('name').notNull(),
});

export const activityDatasets = sqliteTable(
  'activity_datasets',
  {
    activityId: text('activity_id').notNull(),
    datasetId: text('dataset_id').notNull(),
    side: text('side').$type<'input' | 'output'>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.activityId, table.datasetId, table.side] }),
    index('activity_datasets_by_dataset').on(table.datasetId, table.side),
  ],
);

export const jobSummaries = sqliteTable('job_summaries', {
  id: text('id').primaryKey(),
  summary: text('summary', { mode: 'json' }).$type<JobSummary>().notNull(),
  /** What the inbox needs of it. */
  inbox: text('inbox', { mode: 'json' }).$type<InboxJob>().notNull(),
  ioSetIds: text('footprint_ids', { mode: 'json' }).$type<string[]>().notNull(),
});

export const inboxGroups = sqliteTable(
  'inbox_groups',
  {
    grouping: text('grouping').notNull(),
    place: integer('place').notNull(),
    jobs: integer('jobs').notNull(),
    text: text('text').notNull(),
    group: text('body', { mode: 'json' }).$type<Group>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.grouping, table.place] })],
);

/** By a dataset's root. The two digests tell how far a change has to travel. */
export const datasetSummaries = sqliteTable('dataset_summaries', {
  id: text('id').primaryKey(),
  /** Of its names, its sources and what it holds. */
  shape: text('shape').notNull(),
  /** Of that and of who said it. */
  digest: text('digest').notNull(),
  summary: text('summary', { mode: 'json' }).$type<DatasetSummary>().notNull(),
});

export const suggestions = sqliteTable(
  'suggestions',
  {
    id: text('id').primaryKey(),
    datasetId: text('dataset_id').notNull(),
    namespace: text('namespace').notNull(),
    name: text('name').notNull(),
    category: text('category').notNull(),
    columns: text('columns', { mode: 'json' }).$type<string[]>().notNull(),
    tagged: integer('tagged', { mode: 'boolean' }).notNull(),
    upstream: text('upstream', { mode: 'json' }).$type<{
      id: string;
      namespace: string;
      name: string;
      distance: number;
    }>(),
  },
  (table) => [index('suggestions_by_dataset').on(table.datasetId)],
);

/** One row for each job or dataset that has a tag which is not understood. */
export const unknownTags = sqliteTable(
  'unknown_tags',
  {
    ownerId: text('owner_id').notNull(),
    tagId: text('tag_id').notNull(),
    key: text('key').notNull(),
    value: text('value').notNull(),
    topic: text('topic'),
    namespace: text('namespace').notNull(),
    name: text('name').notNull(),
    jobs: integer('jobs').notNull(),
    columns: integer('columns').notNull(),
  },
  (table) => [primaryKey({ columns: [table.ownerId, table.tagId] }), index('unknown_tags_by_tag').on(table.tagId)],
);

/** Each finding as it stands. `history` has every state that it had, and a rebuild starts from there. */
export const findingStates = sqliteTable(
  'finding_states',
  {
    id: text('id').primaryKey(),
    rule: text('rule').notNull(),
    subject: text('subject', { mode: 'json' }).$type<Subject>().notNull(),
    details: text('details', { mode: 'json' }).$type<Details>().notNull(),
    activityId: text('activity_id'),
    purpose: text('purpose'),
    runKey: text('run_key'),
    occurrences: integer('occurrences').notNull(),
    firstSeen: integer('first_seen').notNull(),
    lastSeen: integer('last_seen').notNull(),
    closedAt: integer('closed_at'),
    /** The job, else the dataset, else the activity that it is about. */
    ownerId: text('owner_id').notNull().default(''),
    kind: text('kind').notNull().default(''),
    severity: text('severity').notNull().default(''),
    /** Empty for a finding that is not shown, because another has taken its place. */
    status: text('status').notNull().default(''),
    recovered: integer('recovered', { mode: 'boolean' }).notNull().default(false),
    decision: text('decision', { mode: 'json' }).$type<Finding['decision']>(),
    assigneeId: text('assignee_id'),
    dueOn: text('due_on'),
    causes: text('causes', { mode: 'json' }).$type<string[]>().notNull().default([]),
    incidentId: text('incident_id').notNull().default(''),
    sortKey: text('sort_key').notNull().default(''),
    headline: text('headline').notNull().default(''),
    textEn: text('text_en').notNull().default(''),
    textDe: text('text_de').notNull().default(''),
    jobNamespace: text('job_namespace').notNull().default(''),
    datasetNamespace: text('dataset_namespace').notNull().default(''),
  },
  (table) => [
    index('finding_states_in_order').on(table.sortKey, table.status),
    index('finding_states_by_owner').on(table.ownerId),
    index('finding_states_by_activity').on(table.activityId),
    index('finding_states_by_incident').on(table.incidentId, table.sortKey),
    index('finding_states_to_count').on(table.status, table.kind, table.severity, table.rule, table.incidentId),
    index('finding_states_assigned').on(table.assigneeId).where(sql`assignee_id is not null`),
  ],
);

/** Findings that share a cause are one incident. */
export const findingCauses = sqliteTable(
  'finding_causes',
  { findingId: text('finding_id').notNull(), cause: text('cause').notNull() },
  (table) => [
    primaryKey({ columns: [table.findingId, table.cause] }),
    index('finding_causes_by_cause').on(table.cause),
  ],
);
