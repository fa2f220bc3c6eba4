import { sql } from 'drizzle-orm';
import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { JobFacts } from '@/lib/lineage/job-facts';
import type { RunFacts } from '@/lib/lineage/run-facts';
import type { Field, Tag } from '@/lib/openlineage/event';

// Projections. Ids are digests of identity, so they survive a rebuild and no name has to fit an index.

// A null `environment` is production.

export const jobs = sqliteTable('jobs', {
  id: text('id').primaryKey(),
  environment: text('environment'),
  namespace: text('namespace').notNull(),
  name: text('name').notNull(),
  firstSeen: integer('first_seen').notNull(),
  lastSeen: integer('last_seen').notNull(),
  facts: text('facts', { mode: 'json' }).$type<JobFacts>().notNull(),
});

/** Two jobs that were ever parent and child, or shared a run, or a dbt job and its dataset. Stored in both directions. */
export const jobLinks = sqliteTable(
  'job_links',
  {
    jobId: text('job_id').notNull(),
    otherId: text('other_id').notNull(),
    kind: text('kind').$type<'family' | 'shared-run'>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.jobId, table.otherId, table.kind] })],
);

/** A static event is kept here too, with no runId, so that its lineage takes the same path as a run's. */
export const runs = sqliteTable(
  'runs',
  {
    id: text('id').primaryKey(),
    runId: text('run_id'),
    jobId: text('job_id'),
    ioSetId: text('footprint_id').notNull(),
    state: text('state').$type<'RUNNING' | 'COMPLETE' | 'FAIL' | 'ABORT' | 'UNKNOWN'>().notNull(),
    firstSeen: integer('first_seen').notNull(),
    lastSeen: integer('last_seen').notNull(),
    eventId: text('event_id').notNull(),
    commitCheckId: text('commit_check_id'),
    facts: text('facts', { mode: 'json' }).$type<RunFacts>().notNull(),
  },
  (table) => [
    index('runs_by_commit').on(table.commitCheckId).where(sql`commit_check_id is not null`),
    index('runs_unfinished').on(table.jobId, table.lastSeen).where(sql`state = 'RUNNING'`),
    index('runs_by_time').on(table.firstSeen, table.id),
    index('runs_by_run_id').on(table.runId),
    index('runs_by_job').on(table.jobId, table.firstSeen, table.id),
    index('runs_by_footprint').on(table.ioSetId, table.firstSeen, table.id),
  ],
);

/**
 * What a run read and wrote, and why. Runs that did the same share one row, so history adds no edges.
 * An IO set whose runs have all moved on stays with `runs` at 0, and readers skip it.
 */
export const ioSets = sqliteTable(
  'footprints',
  {
    id: text('id').primaryKey(),
    jobId: text('job_id'),
    environment: text('environment'),
    isStatic: integer('is_static', { mode: 'boolean' }).notNull(),
    declaration: text('declaration', { mode: 'json' }).$type<{ by: string; recipient: string | null }>(),
    purpose: text('purpose'),
    /** The activity that the purpose makes, unless it is an alias. */
    purposeId: text('purpose_id'),
    legalBasis: text('legal_basis'),
    edges: integer('edges').notNull(),
    runs: integer('runs').notNull(),
    failedRuns: integer('failed_runs').notNull(),
    completedRuns: integer('completed_runs').notNull(),
    firstSeen: integer('first_seen').notNull(),
    lastSeen: integer('last_seen').notNull(),
    eventId: text('event_id').notNull(),
  },
  (table) => [index('footprints_by_job').on(table.jobId), index('footprints_by_purpose').on(table.purposeId)],
);

/**
 * Bundle 0 lists all that an IO set touches. In every other bundle each input feeds each output:
 * 1,000 inputs and 1,000 outputs are 2,000 rows, not a million.
 */
export const ioSetEnds = sqliteTable(
  'footprint_ends',
  {
    ioSetId: text('footprint_id').notNull(),
    bundle: integer('bundle').notNull(),
    side: text('side').$type<'input' | 'output'>().notNull(),
    datasetId: text('dataset_id').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.ioSetId, table.bundle, table.side, table.datasetId] }),
    index('footprint_ends_by_dataset').on(table.datasetId, table.side),
  ],
);

/** One `lineage` or `columnLineage` facet, stored once per content. */
export const statements = sqliteTable('statements', {
  id: text('id').primaryKey(),
  targets: text('targets', { mode: 'json' }).$type<[target: string, sources: string[]][]>().notNull(),
});

export const ioSetStatements = sqliteTable(
  'footprint_statements',
  { statementId: text('statement_id').notNull(), ioSetId: text('footprint_id').notNull() },
  (table) => [
    primaryKey({ columns: [table.statementId, table.ioSetId] }),
    index('footprint_statements_by_footprint').on(table.ioSetId),
  ],
);

/** A null `toColumn` is a dependency of the whole dataset, such as a filter. */
export const columnEdges = sqliteTable(
  'column_edges',
  {
    statementId: text('statement_id').notNull(),
    fromId: text('from_id').notNull(),
    fromColumn: text('from_column').notNull(),
    toId: text('to_id').notNull(),
    toColumn: text('to_column'),
    transformations: text('transformations', { mode: 'json' })
      .$type<{ type: string; subtype: string | null; masking: boolean }[]>()
      .notNull(),
  },
  (table) => [index('column_edges_from').on(table.fromId), index('column_edges_to').on(table.toId)],
);

/** One row per canonical name, or per series of names: that goes by its one member until it has two. Rows with the same `rootId` are one dataset. */
export const datasets = sqliteTable(
  'datasets',
  {
    id: text('id').primaryKey(),
    rootId: text('root_id').notNull(),
    namespace: text('namespace').notNull(),
    name: text('name').notNull(),
    environment: text('environment'),
    likeness: text('likeness').notNull(),
    writtenAt: integer('written_at'),
    overwrittenAt: integer('overwritten_at'),
    droppedAt: integer('dropped_at'),
    /** When another name was last renamed to this one. */
    renamedAt: integer('renamed_at'),
    /** When this name was first renamed to another. */
    vacatedAt: integer('vacated_at'),
    /** The name has stood for several tables in turn. Each use of it then has a row of its own, with `useOf`. */
    reused: integer('reused', { mode: 'boolean' }).notNull().default(false),
    useOf: text('use_of'),
    firstSeen: integer('first_seen').notNull(),
    lastSeen: integer('last_seen').notNull(),
  },
  (table) => [
    index('datasets_by_root').on(table.rootId),
    index('datasets_by_likeness').on(table.likeness),
    index('datasets_reused').on(table.id).where(sql`reused = 1`),
  ],
);

/** Each way that a dataset's name was sent, without its secrets. */
export const spellings = sqliteTable(
  'spellings',
  {
    id: text('id').primaryKey(),
    datasetId: text('dataset_id').notNull(),
    namespace: text('namespace').notNull(),
    name: text('name').notNull(),
  },
  (table) => [index('spellings_by_dataset').on(table.datasetId)],
);

/** Only those that differ from the job's name. */
export const jobSpellings = sqliteTable(
  'job_spellings',
  {
    id: text('id').primaryKey(),
    jobId: text('job_id').notNull(),
    namespace: text('namespace').notNull(),
    name: text('name').notNull(),
  },
  (table) => [index('job_spellings_by_job').on(table.jobId)],
);

/**
 * The id that a job, dataset or finding has under other naming rules, so that what people decided follows it.
 * A `partial` one was only a statement of the job: ruling it out or dismissing it says nothing of the whole.
 */
export const formerIds = sqliteTable(
  'former_ids',
  {
    id: text('id').notNull(),
    currentId: text('current_id').notNull(),
    partial: integer('partial', { mode: 'boolean' }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.id, table.currentId] }), index('former_ids_by_current').on(table.currentId)],
);

export const renames = sqliteTable(
  'renames',
  { fromId: text('from_id').notNull(), toId: text('to_id').notNull(), at: integer('at').notNull() },
  (table) => [primaryKey({ columns: [table.fromId, table.toId, table.at] })],
);

/** Two names of one dataset, from a symlink or the naming rules. */
export const symlinks = sqliteTable(
  'symlinks',
  { datasetId: text('dataset_id').notNull(), aliasId: text('alias_id').notNull() },
  (table) => [primaryKey({ columns: [table.datasetId, table.aliasId] })],
);

export const namespaces = sqliteTable('namespaces', {
  id: text('id').primaryKey(),
  kind: text('kind').$type<'job' | 'dataset'>().notNull(),
  namespace: text('namespace').notNull(),
});

/**
 * The latest facet of each name on a job or dataset. Most rows only point at their event; `body` is set for the
 * facets that lists need. Tags, owners and schemas keep one row per `variant`, which is a `source` and what it said,
 * so that sources add up and can be read as of a date.
 */
export const facets = sqliteTable(
  'facets',
  {
    ownerId: text('owner_id').notNull(),
    name: text('name').notNull(),
    variant: text('variant').notNull(),
    source: text('source').notNull().default(''),
    stamp: text('stamp').notNull(),
    firstSeen: integer('first_seen').notNull(),
    lastSeen: integer('last_seen').notNull(),
    eventId: text('event_id').notNull(),
    deleted: integer('deleted', { mode: 'boolean' }).notNull(),
    body: text('body', { mode: 'json' }).$type<Field[] | Tag[] | string[] | string>(),
  },
  (table) => [primaryKey({ columns: [table.ownerId, table.name, table.variant] })],
);
