import type { Reader } from '@/db/store';
import { pluck, sortedSet } from '@/lib/base/collections';
import { followNames } from '@/lib/lineage/naming/former-ids';
import type { AssignmentIndex } from '../assignment/assignment-index';
import { activityDocuments } from '../record/documents';

/** By retired activity: the jobs that still lead to it, and that are new or have run since. */
export async function jobsSinceRetirement(
  db: Reader,
  { ioSets, assignments }: AssignmentIndex,
  ids: string[],
  asOf: number | undefined,
): Promise<Map<string, string[]>> {
  const found = new Map<string, string[]>();
  for (const { id, at, body } of await activityDocuments.all(db, { ids, asOf })) {
    if (body.status !== 'retired') continue;
    const known = body.retiredWith && (await followNames(db, body.retiredWith, (jobId) => jobId));
    const since = (ioSets.get(id) ?? []).filter(
      ({ jobId, lastSeen }) => lastSeen > at || known?.has(jobId ?? '') === false,
    );
    const jobIds = sortedSet(pluck(since, 'jobId')).filter((jobId) => assignments.get(jobId)?.activityId === id);
    if (jobIds.length > 0) found.set(id, jobIds);
  }
  return found;
}
