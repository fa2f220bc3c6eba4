import { type AssignmentRow, putAssignments, selectAssignments } from '@/db/queries/assignments';
import { markDirty } from '@/db/queries/dirty';
import { type JobLink, selectJobLinks, selectJobs } from '@/db/queries/jobs';
import type { Reader, Transaction } from '@/db/store';
import { indexBy, pluck } from '@/lib/base/collections';
import type { AuditEvent } from '@/lib/evidence/audit-events';
import { aliasDocuments, assignmentDocuments, ruleDocuments } from '../record/documents';
import { loadPolicy } from './policy';
import { placeJobs } from './precedence';

async function move(tx: Transaction, assignments: AssignmentRow[]): Promise<void> {
  const held = indexBy(await selectAssignments(tx, pluck(assignments, 'jobId')), ({ jobId }) => jobId);
  const moved = assignments.filter(({ jobId, activityId, via, viaId }) => {
    const was = held.get(jobId);
    return was?.activityId !== activityId || was.via !== via || was.viaId !== viaId;
  });
  await putAssignments(tx, moved);
  await markDirty(tx, 'job', pluck(moved, 'jobId'));
}

/** Places these jobs again, and every job that may inherit from them. */
export async function resolveAssignments(tx: Transaction, changed: Set<string>): Promise<void> {
  if (changed.size === 0) return;
  const jobIds = new Set(changed);
  let links: JobLink[] = [];
  for (let frontier = [...changed]; frontier.length > 0; ) {
    const step = await selectJobLinks(tx, frontier);
    links = links.concat(step);
    frontier = [...new Set(pluck(step, 'otherId'))].filter((id) => !jobIds.has(id));
    for (const id of frontier) jobIds.add(id);
  }
  const jobs = (await selectJobs(tx, jobIds)).filter((job) => !job.environment);
  await move(tx, placeJobs(jobs, links, await loadPolicy(tx, { jobIds })));
}

/** Where every job belongs under the decisions that stood at `asOf`. */
export async function placeAllJobs(db: Reader, asOf?: number): Promise<AssignmentRow[]> {
  const jobs = (await selectJobs(db)).filter((job) => job.firstSeen <= (asOf ?? job.firstSeen));
  return placeJobs(jobs, await selectJobLinks(db), await loadPolicy(db, { asOf }));
}

export function movesJobs({ changes = [] }: AuditEvent): boolean {
  return changes.some(({ kind }) => [assignmentDocuments.kind, ruleDocuments.kind, aliasDocuments.kind].includes(kind));
}

/** After a decision: rules apply to past events too. */
export async function resolveAllAssignments(tx: Transaction): Promise<void> {
  await move(tx, await placeAllJobs(tx));
}
