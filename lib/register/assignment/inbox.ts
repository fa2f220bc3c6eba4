import { z } from 'zod';
import { countInbox, pageOfInbox, selectOfAllJobs } from '@/db/queries/inbox';
import type { Reader } from '@/db/store';
import { groupBy, isPresent, pluck, required, sortBy, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { offsetPage, type Page, type PageQuery, pageOf } from '@/lib/base/page';
import { sortByName } from '@/lib/lineage/datasets';
import { jobIdOf } from '@/lib/lineage/identity';
import { isHidden } from '@/lib/lineage/visibility';
import { type Name, nameSchema } from '@/lib/openlineage/naming';
import { type Exposure, exposureSchema } from './exposure';
import { proposePattern } from './group-pattern';
import type { PlacedJob } from './jobs';

export const GROUPINGS = ['pipeline', 'prefix', 'namespace'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const groupSchema = z.object({
  id: z.string(),
  namespace: z.string(),
  name: z.string().nullable().describe('The DAG, project or prefix. Null for the rest of a namespace.'),
  integrations: z.array(z.string()),
  pattern: nameSchema.describe('A pattern rule that would catch the group'),
  exact: z.boolean().describe('False where the pattern also fits names that have nothing to do with the group'),
  jobs: z.array(nameSchema.extend({ id: z.string(), exposure: exposureSchema })).describe('The gravest first'),
});
export type Group = z.infer<typeof groupSchema>;

/** What the inbox needs of a job. Only one that waits has an exposure. */
export type InboxJob = Pick<PlacedJob, 'id' | 'namespace' | 'name' | 'integration'> & {
  parent: Name | null;
  exposure: Exposure | null;
  /** What is at stake in a job that is ruled out of scope. */
  excluded?: Exposure;
};

const prefixOf = (name: string): string => /^[^._\-/: ]+/.exec(name)?.[0] ?? name;

/** The top of each job's family: the DAG of a task, the project of a model, the application of a Spark job. */
function pipelines(jobs: InboxJob[]): (job: InboxJob) => Name | null {
  const parents = new Map(jobs.map((job) => [job.id, job.parent]));
  const isParent = new Set([...parents.values()].filter(isPresent).map(jobIdOf));
  return (job) => {
    let top: Name = job;
    for (const seen = new Set([job.id]); ; ) {
      const next = parents.get(jobIdOf(top));
      if (!next || seen.has(jobIdOf(next))) break;
      seen.add(jobIdOf(next));
      top = next;
    }
    return top !== job || isParent.has(job.id) ? top : null;
  };
}

/** The jobs that belong nowhere yet, in groups that are one decision each. The gravest come first, then the largest. */
export function groupInbox(jobs: InboxJob[], grouping: Grouping): Group[] {
  const pipelineOf = pipelines(jobs);
  const waiting = sortByName(jobs).flatMap(({ exposure, ...job }) => (exposure ? { ...job, exposure } : []));
  const headed = waiting.map((job) => {
    const pipeline = pipelineOf(job);
    if (grouping === 'namespace') return { job, namespace: job.namespace, name: null, firm: true };
    const { namespace, name } = pipeline ?? job;
    const firm = grouping === 'pipeline' && pipeline !== null;
    return { job, namespace, name: firm ? name : prefixOf(name), firm };
  });
  // The DAG `dag` and the jobs that merely begin with `dag_` are two decisions.
  const idOf = ({ namespace, name, firm }: (typeof headed)[number]): string =>
    firm || name === null ? digest(namespace, name) : digest(namespace, name, 'prefix');
  // A prefix that one job has to itself is no group.
  const resolved = [...groupBy(headed, idOf).values()].flatMap((members) =>
    members.map((one) => (one.firm || members.length > 1 ? one : { ...one, name: null })),
  );
  const byHead = groupBy(resolved, idOf);
  const groups = Array.from(byHead, ([id, members]): Group => {
    const { namespace, name, firm } = required(members[0], 'job');
    const own = pluck(members, 'job');
    const listed = own.map(({ id, namespace, name, exposure }) => ({ id, namespace, name, exposure }));
    return {
      id,
      namespace,
      name,
      integrations: sortedSet(pluck(own, 'integration')),
      ...proposePattern({ namespace, name }, firm, own),
      jobs: sortBy(listed, (job) => -job.exposure.rank),
    };
  });
  return sortBy(
    groups,
    (group) => -(group.jobs[0]?.exposure.rank ?? 0),
    (group) => -group.jobs.length,
    (group) => group.namespace,
    (group) => group.name ?? '',
  );
}

export const searchTextOf = ({ jobs }: Pick<Group, 'jobs'>): string =>
  jobs.map(({ namespace, name }) => `${namespace} ${name}`.toLowerCase()).join('\n');

export const inboxFilterSchema = z.object({
  by: z.enum(GROUPINGS).optional(),
  q: z.string().optional().describe('Part of a job’s namespace or name. Groups list only the jobs that fit.'),
});

/** A group holds only the jobs that the filter shows, so that no decision reaches one that nobody saw. */
function narrowed(groups: Group[], text: string): Group[] {
  return groups.flatMap((group) => {
    const jobs = group.jobs.filter((job) => searchTextOf({ jobs: [job] }).includes(text));
    if (jobs.length === group.jobs.length) return group;
    return jobs.length > 0 ? { ...group, jobs, ...proposePattern({ ...group, name: null }, false, jobs) } : [];
  });
}

export async function listInbox(
  db: Reader,
  query: z.infer<typeof inboxFilterSchema> & PageQuery,
): Promise<Page<Group>> {
  const { by = 'pipeline', q = '' } = query;
  if (db.visibility.hidden.length > 0) {
    // The stored groups are those of all jobs, and a group's name and pattern go by its members.
    const jobs = pluck(await selectOfAllJobs(db, 'inbox'), 'body').filter((job) => !isHidden(db, job, job.parent));
    return pageOf(narrowed(groupInbox(jobs, by), q.toLowerCase()), query);
  }
  return offsetPage(
    query,
    (slice) => pageOfInbox(db, by, q.toLowerCase(), slice),
    (groups) => narrowed(groups, q.toLowerCase()),
  );
}

export function inboxCounts(db: Reader): Promise<{ jobs: number; suggestions: number; tags: number }> {
  return countInbox(db);
}
