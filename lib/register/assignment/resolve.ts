import { markDirty } from '@/db/queries/dirty';
import { type JobLink, selectJobLinks, selectJobs } from '@/db/queries/jobs';
import { type PlacementRow, putPlacements, selectPlacements } from '@/db/queries/placements';
import type { Reader, Transaction } from '@/db/store';
import { indexBy } from '@/lib/base/collections';
import type { Act } from '@/lib/evidence/acts';
import { aliasDocuments, assignmentDocuments, ruleDocuments } from '../record/documents';
import { placeJobs } from './placement';
import { loadPolicy } from './policy';

async function move(tx: Transaction, placements: PlacementRow[]): Promise<void> {
  const held = indexBy(
    await selectPlacements(
      tx,
      placements.map(({ jobId }) => jobId),
    ),
    ({ jobId }) => jobId,
  );
  const moved = placements.filter(({ jobId, activityId, via, viaId }) => {
    const was = held.get(jobId);
    return was?.activityId !== activityId || was.via !== via || was.viaId !== viaId;
  });
  await putPlacements(tx, moved);
  await markDirty(
    tx,
    'job',
    moved.map(({ jobId }) => jobId),
  );
}

/** Places these jobs again, and every job that may inherit from them. */
export async function resolveAssignments(tx: Transaction, changed: Set<string>): Promise<void> {
  if (changed.size === 0) return;
  const jobIds = new Set(changed);
  let links: JobLink[] = [];
  for (let frontier = [...changed]; frontier.length > 0; ) {
    const step = await selectJobLinks(tx, frontier);
    links = links.concat(step);
    frontier = [...new Set(step.map((link) => link.otherId))].filter((id) => !jobIds.has(id));
    for (const id of frontier) jobIds.add(id);
  }
  await move(
    tx,
    placeJobs(
      (await selectJobs(tx, jobIds)).filter((job) => !job.environment),
      links,
      await loadPolicy(tx, { jobIds }),
    ),
  );
}

/** Where every job belongs under the decisions that stood at `asOf`. */
export async function placeAllJobs(db: Reader, asOf?: number): Promise<PlacementRow[]> {
  const jobs = (await selectJobs(db)).filter((job) => job.firstSeen <= (asOf ?? job.firstSeen));
  return placeJobs(jobs, await selectJobLinks(db), await loadPolicy(db, { asOf }));
}

export function movesJobs({ changes = [] }: Act): boolean {
  return changes.some(({ kind }) => [assignmentDocuments.kind, ruleDocuments.kind, aliasDocuments.kind].includes(kind));
}

/** After a decision: rules apply to past events too. */
export async function resolveAllAssignments(tx: Transaction): Promise<void> {
  await move(tx, await placeAllJobs(tx));
}
