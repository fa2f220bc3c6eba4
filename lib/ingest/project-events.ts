import { selectAssignments } from '@/db/queries/assignments';
import { markDirty } from '@/db/queries/dirty';
import { logSize } from '@/db/queries/log';
import type { Transaction } from '@/db/store';
import { bisect } from '@/db/transaction';
import { indexBy, isPresent } from '@/lib/base/collections';
import { logFault } from '@/lib/base/log';
import type { IdentifiedEvent } from '@/lib/evidence/keep-events';
import { raiseFindings } from '@/lib/findings/states/raise';
import { identify, jobIdOf } from '@/lib/lineage/identity';
import { resolveEvent } from '@/lib/lineage/naming/resolve-event';
import { loadRules } from '@/lib/lineage/naming/rules';
import type { ProjectedLineage } from '@/lib/lineage/projection/project';
import { type Linking, projectLineage } from '@/lib/lineage/projection/project';
import { activityOfRun, loadAliases } from '@/lib/register/assignment/policy';
import { resolveAssignments } from '@/lib/register/assignment/resolve';

export type Projection = Omit<Linking, 'jobId' | 'purpose'> & { activityId: string | null };

const FAILED: Projection = { activityId: null, edges: 0, datasets: [], warnings: [{ code: 'projection-failed' }] };

/** Only production has read models. */
async function markTouched(tx: Transaction, { events, jobs }: ProjectedLineage): Promise<void> {
  const position = (await logSize(tx)) - 1;
  const names = events.flatMap((event) => (event.environment ? [] : event.names));
  await markDirty(
    tx,
    'dataset',
    names.map(({ dataset, use }) => (use ? identify(use) : dataset).id),
    position,
  );
  await markDirty(
    tx,
    'job',
    [...jobs.values()].flatMap(({ id, environment }) => (environment ? [] : id)),
    position,
  );
}

/** Takes events through lineage, register and findings. After a fault, the transaction is of no more use. */
export async function projectAll(tx: Transaction, events: IdentifiedEvent[]): Promise<Projection[]> {
  if (events.length === 0) return [];
  const rules = await loadRules(tx);
  const resolved = events.map((one) => resolveEvent(one, rules));
  const jobIds = new Set(resolved.map(({ job }) => job && jobIdOf(job.name)).filter(isPresent));
  const lineage = await projectLineage(tx, resolved);
  await resolveAssignments(tx, lineage.unresolved);
  await raiseFindings(tx, lineage);
  await markTouched(tx, lineage);
  const assignments = indexBy(await selectAssignments(tx, jobIds), (one) => one.jobId);
  const aliases = await loadAliases(tx);
  return lineage.linkings.map(({ jobId, purpose, edges, datasets, warnings }, index) => {
    const activityId = events[index]?.event.environment
      ? null
      : activityOfRun(purpose, assignments.get(jobId ?? ''), aliases);
    return { edges, datasets, warnings, activityId };
  });
}

/** As `projectAll`, but a fault in one event leaves the others projected. */
export async function projectEvents(tx: Transaction, events: IdentifiedEvent[]): Promise<Projection[]> {
  if (events.length === 0) return [];
  const failed = ({ id }: IdentifiedEvent, error: unknown): Projection[] => {
    logFault(`projecting event ${id}`, error);
    return [FAILED];
  };
  return bisect(tx, events, (some) => projectAll(tx, some), failed);
}
