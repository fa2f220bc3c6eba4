import { isStorageFault } from '@/db/engine';
import { selectPlacements } from '@/db/queries/placements';
import type { Transaction } from '@/db/store';
import { indexBy, isPresent } from '@/lib/base/collections';
import { logFault } from '@/lib/base/log';
import type { IdentifiedEvent } from '@/lib/evidence/keep-events';
import { raiseFindings } from '@/lib/findings/raise-findings';
import { processingOf } from '@/lib/lineage/job-facts';
import { type Linking, projectLineage } from '@/lib/lineage/project';
import { activityOfRun, loadAliases } from '@/lib/register/policy';
import { settleJobs } from '@/lib/register/settle-jobs';

export type Projection = Omit<Linking, 'jobId'> & { activityId: string | null };

const FAILED: Projection = { activityId: null, edges: 0, datasets: [], warnings: [{ code: 'projection-failed' }] };

async function project(tx: Transaction, events: IdentifiedEvent[]): Promise<Projection[]> {
  const lineage = await projectLineage(tx, events);
  await settleJobs(tx, lineage.unsettled);
  await raiseFindings(tx, lineage);
  const placements = indexBy(
    await selectPlacements(tx, lineage.linkings.map(({ jobId }) => jobId).filter(isPresent)),
    (one) => one.jobId,
  );
  const aliases = await loadAliases(tx);
  return lineage.linkings.map(({ jobId, ...linking }, index) => {
    const job = events[index]?.event.job;
    const { purpose } = processingOf({ processing: ['', job?.processing ?? null], tagged: ['', job?.tagged ?? null] });
    return {
      ...linking,
      activityId: job?.name.environment ? null : activityOfRun(purpose, placements.get(jobId ?? ''), aliases),
    };
  });
}

/** Takes stored events through lineage, register and findings. A fault in one of them leaves the others projected. */
export async function projectEvents(tx: Transaction, events: IdentifiedEvent[]): Promise<Projection[]> {
  if (events.length === 0) return [];
  const result = await tx.attempt(() => project(tx, events));
  if ('value' in result) return result.value;
  if (isStorageFault(result.error)) throw result.error;
  if (events.length === 1) {
    logFault(`projecting event ${events[0]?.id}`, result.error);
    return [FAILED];
  }
  const half = Math.ceil(events.length / 2);
  return [...(await projectEvents(tx, events.slice(0, half))), ...(await projectEvents(tx, events.slice(half)))];
}
