import { and, asc, eq, inArray, max, min, notExists, or, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { among, contains } from '../dialect';
import { type Rows, selectPage } from '../paging';
import { selector } from '../row-reader';
import { inserter, KEEP_EXISTING, upserter } from '../row-writer';
import { facets, jobLinks, jobSpellings, jobs, runs } from '../schema/lineage';
import { assignments } from '../schema/register';
import type { Reader, Transaction } from '../store';
import { inEnvironment, isVisible, type NameFilter } from './scope';

export type JobRow = typeof jobs.$inferSelect;
export type JobLink = typeof jobLinks.$inferSelect;

const jobsById = selector(jobs, jobs.id);

export const putJobs = upserter(jobs, [jobs.id], [jobs.firstSeen, jobs.lastSeen, jobs.facts]);
export const insertJobLinks = inserter(jobLinks, KEEP_EXISTING);

/** The jobs with these ids, or all of production. */
export function selectJobs(db: Reader, ids?: Iterable<string>): Promise<JobRow[]> {
  return ids ? jobsById(db, ids) : db.orm.select().from(jobs).where(inEnvironment(jobs.environment, null));
}

/** A job that keeps some of its runs is seen from the first of them to the last. */
export async function deleteJobsWithoutRuns(tx: Transaction, ids: string[]): Promise<void> {
  const ofRuns = (job: SQLWrapper, value: SQL) => tx.orm.select({ value }).from(runs).where(eq(runs.jobId, job));
  const isIdle = (job: SQLWrapper): SQL | undefined => and(among(job, ids), notExists(ofRuns(job, sql`1`)));
  await tx.orm.delete(assignments).where(isIdle(assignments.jobId));
  await tx.orm.delete(facets).where(isIdle(facets.ownerId));
  await tx.orm.delete(jobs).where(isIdle(jobs.id));
  await tx.orm
    .update(jobs)
    .set({
      firstSeen: sql`${ofRuns(jobs.id, min(runs.firstSeen))}`,
      lastSeen: sql`${ofRuns(jobs.id, max(runs.lastSeen))}`,
    })
    .where(among(jobs.id, ids));
}

export function selectJobLinks(db: Reader, jobIds?: Iterable<string>): Promise<JobLink[]> {
  return db.orm
    .select()
    .from(jobLinks)
    .where(jobIds && among(jobLinks.jobId, jobIds));
}

export async function pageOfJobs(
  db: Reader,
  { q, namespace, environment }: NameFilter,
  afterId: string | undefined,
  limit: number,
): Promise<Rows<JobRow>> {
  const spelt = (text: string) =>
    db.orm.select({ id: jobSpellings.jobId }).from(jobSpellings).where(contains(jobSpellings.name, text));
  const filter = and(
    inEnvironment(jobs.environment, environment),
    isVisible(db, jobs.namespace),
    q ? or(contains(jobs.name, q), contains(jobs.namespace, q), inArray(jobs.id, spelt(q))) : undefined,
    namespace ? eq(jobs.namespace, namespace) : undefined,
  );
  const after = afterId ? sql`(namespace, name) > (select namespace, name from jobs where id = ${afterId})` : undefined;
  return selectPage(db, jobs, filter, [asc(jobs.namespace), asc(jobs.name)], { limit, after });
}
