import type { Placeholder, SQL } from 'drizzle-orm';
import { and, asc, count, desc, eq, exists, getTableColumns, gte, isNotNull, lt, lte, or, sql, sum } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { among, amongRowsOf } from '../dialect';
import { type Rows, selectPage } from '../paging';
import { prepared } from '../prepared';
import { type RowReader, readerFor, selector } from '../row-reader';
import { upserter } from '../row-writer';
import { ioSets, jobs, runs } from '../schema/lineage';
import type { Orm, Reader, Transaction } from '../store';
import { inEnvironment } from './scope';

export type RunRow = typeof runs.$inferSelect;
export interface RunFilter {
  runId?: string;
  jobId?: string;
  state?: RunRow['state'];
  environment?: string | null;
}

export const putRuns = upserter(
  runs,
  [runs.id],
  [runs.ioSetId, runs.state, runs.firstSeen, runs.lastSeen, runs.eventId, runs.commitCheckId, runs.facts],
);

export const selectRuns = selector(runs, runs.id);

export const selectRunsByRunId = selector(runs, runs.runId);

export const selectRunsByIoSet = selector(runs, runs.ioSetId);

export async function deleteRuns(tx: Transaction, ids: string[]): Promise<void> {
  await tx.orm.delete(runs).where(among(runs.id, ids));
}

export function selectRunsOfCommit(db: Reader, commitCheckId: string): Promise<RunRow[]> {
  return db.orm.select().from(runs).where(eq(runs.commitCheckId, commitCheckId));
}

export type RunSpan = Pick<RunRow, 'id' | 'jobId' | 'state' | 'firstSeen' | 'lastSeen'>;
const span = { id: runs.id, jobId: runs.jobId, state: runs.state, firstSeen: runs.firstSeen, lastSeen: runs.lastSeen };

export const selectUnfinishedRuns: RowReader<RunSpan> = readerFor((orm, jobIds) =>
  orm
    .select(span)
    .from(runs)
    .where(and(sql`state = 'RUNNING'`, among(runs.jobId, jobIds))),
);

const latest = alias(runs, 'latest');

/** Joins each job or IO set to the latest `limit` runs that pass a filter on `latest`. */
function isAmongLatest(orm: Orm, filter: SQL | undefined, limit: number | Placeholder): SQL {
  const ids = orm
    .select({ id: latest.id })
    .from(latest)
    .where(and(filter, isNotNull(latest.runId)))
    .orderBy(desc(latest.firstSeen), desc(latest.id))
    .limit(limit);
  return amongRowsOf(runs.id, ids);
}

// A literal, so that SQLite does not plan the statement again for the partial index.
const hasEnded = sql`${latest.state} <> 'RUNNING'`;
const recentRuns = prepared((orm) =>
  orm
    .select(span)
    .from(jobs)
    .innerJoin(runs, isAmongLatest(orm, and(eq(latest.jobId, jobs.id), hasEnded), sql.placeholder('limit')))
    .where(among(jobs.id, sql.placeholder('jobIds')))
    .orderBy(asc(runs.firstSeen), asc(runs.id)),
);

/** The latest `limit` runs of each job, oldest first, leaving out those still under way. */
export function selectRecentRuns(db: Reader, jobIds: Iterable<string>, limit: number): Promise<RunSpan[]> {
  return recentRuns(db, { jobIds: [...jobIds], limit });
}

/** The latest `limit` runs of these IO sets that began before a moment, newest first. */
export function selectRunsOfIoSets(
  db: Reader,
  ioSetIds: Iterable<string>,
  before: number,
  limit: number,
): Promise<RunRow[]> {
  return db.orm
    .select(getTableColumns(runs))
    .from(ioSets)
    .innerJoin(runs, isAmongLatest(db.orm, and(eq(latest.ioSetId, ioSets.id), lt(latest.firstSeen, before)), limit))
    .where(among(ioSets.id, ioSetIds))
    .orderBy(desc(runs.firstSeen), desc(runs.id))
    .limit(limit);
}

/** Counting the runs themselves would take longer with every day. */
async function totalRuns(db: Reader, environment: RunFilter['environment']): Promise<number> {
  const [row] = await db.orm
    .select({ total: sum(ioSets.runs) })
    .from(ioSets)
    .where(and(eq(ioSets.isStatic, false), inEnvironment(ioSets.environment, environment)));
  return Number(row?.total ?? 0);
}

/** Newest first. */
export async function pageOfRuns(
  db: Reader,
  { runId, jobId, state, environment }: RunFilter,
  afterId: string | undefined,
  limit: number,
): Promise<Rows<RunRow>> {
  const ownJob = db.orm
    .select({ id: jobs.id })
    .from(jobs)
    .where(and(eq(jobs.id, runs.jobId), inEnvironment(jobs.environment, environment)));
  const filter = and(
    runId === undefined ? isNotNull(runs.runId) : eq(runs.runId, runId),
    state && eq(runs.state, state),
    jobId === undefined ? exists(ownJob) : eq(runs.jobId, jobId),
  );
  const after = afterId ? sql`(first_seen, id) < (select first_seen, id from runs where id = ${afterId})` : undefined;
  const total = (runId ?? jobId ?? state) === undefined ? await totalRuns(db, environment) : undefined;
  return selectPage(db, runs, filter, [desc(runs.firstSeen), desc(runs.id)], { limit, after, total });
}

/** A job's runs under these IO sets up to a moment: how many, and the latest. */
export async function countRunsUntil(
  db: Reader,
  ioSetIds: string[],
  until: number,
): Promise<{ runs: number; failed: number; latest: RunRow | undefined }> {
  const filter = and(among(runs.ioSetId, ioSetIds), lte(runs.firstSeen, until));
  const states = await db.orm
    .select({ state: runs.state, total: count(runs.runId) })
    .from(runs)
    .where(filter)
    .groupBy(runs.state);
  const [latest] = await db.orm.select().from(runs).where(filter).orderBy(desc(runs.firstSeen), desc(runs.id)).limit(1);
  const added = (rows: typeof states): number => rows.reduce((all, row) => all + row.total, 0);
  return {
    runs: added(states),
    failed: added(states.filter(({ state }) => state === 'FAIL' || state === 'ABORT')),
    latest,
  };
}

/** Each IO set's latest run or static event. */
export const selectLatestOfIoSets: RowReader<RunRow> = readerFor((orm, ioSetIds) => {
  const last = orm
    .select({ id: latest.id })
    .from(latest)
    .where(eq(latest.ioSetId, ioSets.id))
    .orderBy(desc(latest.firstSeen), desc(latest.id))
    .limit(1);
  return orm
    .select(getTableColumns(runs))
    .from(ioSets)
    .innerJoin(runs, amongRowsOf(runs.id, last))
    .where(among(ioSets.id, ioSetIds));
});

/** The runs of these IO sets that may have been under way at a moment or later. */
export function selectRunsSince(db: Reader, ioSetIds: Iterable<string>, since: number): Promise<RunRow[]> {
  return db.orm
    .select()
    .from(runs)
    .where(
      and(
        among(runs.ioSetId, ioSetIds),
        isNotNull(runs.runId),
        or(gte(runs.lastSeen, since), eq(runs.state, 'RUNNING')),
      ),
    );
}

/** Those of the IO sets that had a run in a period. */
export async function selectIoSetsRunIn(
  db: Reader,
  ids: Iterable<string>,
  from: number,
  to: number,
): Promise<string[]> {
  const rows = await db.orm
    .selectDistinct({ id: runs.ioSetId })
    .from(runs)
    .where(
      and(among(runs.ioSetId, ids), lte(runs.firstSeen, to), or(gte(runs.lastSeen, from), eq(runs.state, 'RUNNING'))),
    );
  return rows.map(({ id }) => id);
}

export async function selectLastCompleted(db: Reader, jobId: string): Promise<RunRow | undefined> {
  const [run] = await db.orm
    .select()
    .from(runs)
    .where(and(eq(runs.jobId, jobId), eq(runs.state, 'COMPLETE')))
    .orderBy(desc(runs.firstSeen), desc(runs.id))
    .limit(1);
  return run;
}
