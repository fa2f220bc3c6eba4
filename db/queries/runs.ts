import type { SQL } from 'drizzle-orm';
import { and, asc, count, desc, eq, inArray, isNotNull, lte, sql } from 'drizzle-orm';
import { among } from '../dialect';
import { selector } from '../row-reader';
import { upserter } from '../row-writer';
import { footprints, jobs, runs } from '../schema/lineage';
import type { Reader, Transaction } from '../store';
import { within } from './scope';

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
  [runs.footprintId, runs.state, runs.firstSeen, runs.lastSeen, runs.eventId, runs.commitCheckId, runs.facts],
);

export const selectRuns = selector(runs, runs.id);

export const selectRunsByRunId = selector(runs, runs.runId);

export const selectRunsByFootprint = selector(runs, runs.footprintId);

export async function deleteRuns(tx: Transaction, ids: string[]): Promise<void> {
  await tx.orm.delete(runs).where(among(runs.id, ids));
}

export function selectRunsOfCommit(db: Reader, commitCheckId: string): Promise<RunRow[]> {
  return db.orm.select().from(runs).where(eq(runs.commitCheckId, commitCheckId));
}

export type RunSpan = Pick<RunRow, 'id' | 'jobId' | 'state' | 'firstSeen' | 'lastSeen'>;
const span = { id: runs.id, jobId: runs.jobId, state: runs.state, firstSeen: runs.firstSeen, lastSeen: runs.lastSeen };

export function selectUnfinishedRuns(db: Reader, silentSince: number): Promise<RunSpan[]> {
  return db.orm
    .select(span)
    .from(runs)
    .where(and(sql`state = 'RUNNING'`, lte(runs.lastSeen, silentSince)));
}

/**
 * Each owner's id with `text` for each of its latest runs, in no order. PostgreSQL would answer a join on this subquery
 * by reading all runs.
 */
async function ofLatestRuns(
  db: Reader,
  text: SQL,
  owner: typeof jobs | typeof footprints,
  ids: Iterable<string>,
  filter: SQL,
  limit: number,
): Promise<{ ownerId: string; texts: string[] }[]> {
  const rows = await db.orm.all<[string, string | null]>(
    sql`select id, (select string_agg(one, ',') from
        (select ${text} as one from runs where ${filter} and run_id is not null
          order by first_seen desc, id desc limit ${limit}) latest)
      from ${owner} where ${among(owner.id, ids)}`,
  );
  return rows.map(([ownerId, list]) => ({ ownerId, texts: list?.split(',') ?? [] }));
}

const ENDED_RUN_OF_JOB = sql`job_id = jobs.id and state <> 'RUNNING'`;

/** The latest `limit` runs of each job, oldest first, leaving out those still under way. */
export async function selectRecentRuns(db: Reader, jobIds: Iterable<string>, limit: number): Promise<RunSpan[]> {
  const ids = (await ofLatestRuns(db, sql`id`, jobs, jobIds, ENDED_RUN_OF_JOB, limit)).flatMap(({ texts }) => texts);
  return db.orm.select(span).from(runs).where(among(runs.id, ids)).orderBy(asc(runs.firstSeen), asc(runs.id));
}

/** The same runs in no order, without looking each up by its id. */
export async function selectRunTimes(
  db: Reader,
  jobIds: Iterable<string>,
  limit: number,
): Promise<{ jobId: string; runs: Omit<RunSpan, 'id' | 'jobId'>[] }[]> {
  const times = sql`state || ' ' || first_seen || ' ' || last_seen`;
  return (await ofLatestRuns(db, times, jobs, jobIds, ENDED_RUN_OF_JOB, limit)).map(({ ownerId, texts }) => ({
    jobId: ownerId,
    runs: texts.map((text) => {
      const [state, firstSeen, lastSeen] = text.split(' ');
      return { state: state as RunRow['state'], firstSeen: Number(firstSeen), lastSeen: Number(lastSeen) };
    }),
  }));
}

/** Each footprint's latest `limit` runs that began before a moment, newest first. */
export async function selectRunsOfFootprints(
  db: Reader,
  footprintIds: Iterable<string>,
  before: number,
  limit: number,
): Promise<RunRow[]> {
  const filter = sql`footprint_id = footprints.id and first_seen < ${before}`;
  const ids = (await ofLatestRuns(db, sql`id`, footprints, footprintIds, filter, limit)).flatMap(({ texts }) => texts);
  return db.orm
    .select()
    .from(runs)
    .where(among(runs.id, ids))
    .orderBy(desc(runs.firstSeen), desc(runs.id))
    .limit(limit);
}

/** Newest first. */
export async function pageOfRuns(
  db: Reader,
  { runId, jobId, state, environment }: RunFilter,
  afterId: string | undefined,
  limit: number,
): Promise<{ rows: RunRow[]; total: number }> {
  const filter = and(
    runId === undefined ? isNotNull(runs.runId) : eq(runs.runId, runId),
    jobId === undefined
      ? inArray(runs.jobId, db.orm.select({ id: jobs.id }).from(jobs).where(within(jobs, { environment })))
      : eq(runs.jobId, jobId),
    state && eq(runs.state, state),
  );
  const after = afterId ? sql`(first_seen, id) < (select first_seen, id from runs where id = ${afterId})` : undefined;
  const [counted] = await db.orm.select({ total: count() }).from(runs).where(filter);
  const rows = await db.orm
    .select()
    .from(runs)
    .where(and(filter, after))
    .orderBy(desc(runs.firstSeen), desc(runs.id))
    .limit(limit);
  return { rows, total: counted?.total ?? 0 };
}

/** A job's runs under these footprints up to a moment: how many, and the latest. */
export async function tallyRuns(
  db: Reader,
  footprintIds: string[],
  until: number,
): Promise<{ runs: number; failed: number; latest: RunRow | undefined }> {
  const filter = and(among(runs.footprintId, footprintIds), lte(runs.firstSeen, until));
  const states = await db.orm
    .select({ state: runs.state, total: count(runs.runId) })
    .from(runs)
    .where(filter)
    .groupBy(runs.state);
  const [latest] = await db.orm.select().from(runs).where(filter).orderBy(desc(runs.firstSeen), desc(runs.id)).limit(1);
  const sum = (rows: typeof states): number => rows.reduce((all, row) => all + row.total, 0);
  return {
    runs: sum(states),
    failed: sum(states.filter(({ state }) => state === 'FAIL' || state === 'ABORT')),
    latest,
  };
}
