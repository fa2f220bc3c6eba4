import { z } from 'zod';
import { selectJobs } from '@/db/queries/jobs';
import type { Reader, Store } from '@/db/store';
import { byId } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { type Actor, type Change, recordAct } from '@/lib/evidence/audit-events';
import { nameOf } from '@/lib/lineage/identity';
import { visible } from '@/lib/lineage/visibility';
import { assignmentDocuments, type Destination } from '../record/documents';
import { destinationSchema, resolveDestination } from './destination';
import { getJobs, isRuledOut, type PlacedJob } from './jobs';
import { assignmentIdsOf, loadPolicy } from './policy';
import { resolveAllAssignments } from './resolve';

export const jobIdsSchema = z.strictObject({ jobIds: z.array(z.string()).min(1).max(100_000) });
export const assignmentSchema = destinationSchema.extend(jobIdsSchema.shape);

/** With no destination, the jobs go back to where their facet, a rule or their parent puts them. */
export async function assignmentChanges(
  db: Reader,
  jobIds: string[],
  destination: Destination | null,
): Promise<Change[]> {
  const jobs = (await selectJobs(db, jobIds)).filter((job) => !job.environment);
  if (jobs.length < new Set(jobIds).size) throw new HttpError(400, 'refusal.reference', { field: 'jobIds' });
  return jobs.map((job) => assignmentDocuments.change(job.id, destination && { ...destination, job: nameOf(job) }));
}

export function assignJobs(
  store: Store,
  actor: Actor,
  { jobIds, ...input }: z.infer<typeof assignmentSchema>,
): Promise<{ activityId: string | null; jobs: number }> {
  return store.transaction(async (tx) => {
    const { destination, changes } = await resolveDestination(tx, actor, input);
    const assignments = await assignmentChanges(tx, jobIds, destination);
    await recordAct(tx, actor, { action: 'jobs.assign', changes: [...changes, ...assignments] });
    await resolveAllAssignments(tx);
    return { activityId: destination.activityId, jobs: assignments.length };
  });
}

export function releaseJobs(store: Store, actor: Actor, jobIds: string[]): Promise<{ jobs: number }> {
  return store.transaction(async (tx) => {
    const changes = await assignmentChanges(tx, jobIds, null);
    const former = (await assignmentIdsOf(tx, jobIds))
      .slice(jobIds.length)
      .map((id) => assignmentDocuments.change(id, null));
    await recordAct(tx, actor, { action: 'jobs.release', changes: [...changes, ...former] });
    await resolveAllAssignments(tx);
    return { jobs: changes.length };
  });
}

export type ExcludedJob = PlacedJob & { reason: string; by: string };

/** The jobs that are ruled out of scope, with the reason given for each or for the relative that it follows. */
export async function listExcluded(db: Reader, asOf?: number, placed?: PlacedJob[]): Promise<ExcludedJob[]> {
  const jobs = byId(placed ?? (await getJobs(db)));
  const { assignments, rules } = await loadPolicy(db, { asOf });
  const decisionOf = (job: PlacedJob | undefined): { body: Destination; by: Actor } | undefined => {
    if (!job || job.placedBy === 'person') return job && assignments.get(job.id);
    return job.placedBy === 'rule'
      ? rules.find(({ id }) => id === job.placedVia)
      : decisionOf(jobs.get(job.placedVia ?? ''));
  };
  return visible(db, [...jobs.values()])
    .filter(isRuledOut)
    .map((job) => ({ ...job, reason: decisionOf(job)?.body.reason ?? '', by: decisionOf(job)?.by.name ?? '' }));
}
