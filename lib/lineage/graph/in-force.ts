import type { IoSetRow } from '@/db/queries/io-sets';
import { selectLiveIoSets } from '@/db/queries/io-sets';
import type { Reader } from '@/db/store';
import { groupBy } from '@/lib/base/collections';

/** What jobs did at a moment: every IO set that had succeeded by then, unless its job has since done only other things. */
export async function ioSetsInForce(
  db: Reader,
  environment: string | null,
  asOf: number | undefined,
): Promise<IoSetRow[]> {
  const succeeded = (await selectLiveIoSets(db, { environment, asOf })).filter((one) => one.runs > one.failedRuns);
  const byJob = groupBy(succeeded, (one) => (one.jobId ? `${one.jobId} ${one.isStatic}` : one.id));
  return [...byJob.values()].flatMap((own) => {
    const newest = own
      .filter((one) => one.isStatic || one.completedRuns > 0)
      .reduce((latest, one) => Math.max(latest, one.firstSeen), Number.NEGATIVE_INFINITY);
    return own.filter((one) => one.lastSeen >= newest);
  });
}
