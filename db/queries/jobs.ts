import { and, asc, count, eq, or, sql } from 'drizzle-orm';
import { among, contains } from '../dialect';
import { selector } from '../row-reader';
import { inserter, KEEP_EXISTING, upserter } from '../row-writer';
import { jobLinks, jobs } from '../schema/lineage';
import type { Reader } from '../store';
import type { NameFilter } from './scope';
import { within } from './scope';

export type JobRow = typeof jobs.$inferSelect;
export type JobLink = typeof jobLinks.$inferSelect;

const jobsById = selector(jobs, jobs.id);

export const putJobs = upserter(jobs, [jobs.id], [jobs.firstSeen, jobs.lastSeen, jobs.facts]);
export const insertJobLinks = inserter(jobLinks, KEEP_EXISTING);

/** The jobs with these ids, or all of production. */
export function selectJobs(db: Reader, ids?: Iterable<string>): Promise<JobRow[]> {
  return ids ? jobsById(db, ids) : db.orm.select().from(jobs).where(within(jobs, {}));
}

export function selectJobLinks(db: Reader, jobIds?: Iterable<string>): Promise<JobLink[]> {
  return db.orm
    .select()
    .from(jobLinks)
    .where(jobIds && among(jobLinks.jobId, jobIds));
}

export async function pageOfJobs(
  db: Reader,
  { q, namespace, ...scope }: NameFilter,
  afterId: string | undefined,
  limit: number,
): Promise<{ rows: JobRow[]; total: number }> {
  const filter = and(
    within(jobs, scope),
    q ? or(contains(jobs.name, q), contains(jobs.namespace, q)) : undefined,
    namespace ? eq(jobs.namespace, namespace) : undefined,
  );
  const after = afterId ? sql`(namespace, name) > (select namespace, name from jobs where id = ${afterId})` : undefined;
  const [counted] = await db.orm.select({ total: count() }).from(jobs).where(filter);
  const rows = await db.orm
    .select()
    .from(jobs)
    .where(and(filter, after))
    .orderBy(asc(jobs.namespace), asc(jobs.name))
    .limit(limit);
  return { rows, total: counted?.total ?? 0 };
}
