import { type DatasetRow, markReused, selectRenames } from '@/db/queries/datasets';
import { markDirty, WHOLE } from '@/db/queries/dirty';
import { selectEventsOfRuns } from '@/db/queries/events';
import { deleteFacets } from '@/db/queries/facets';
import { selectIoSetIdsOf } from '@/db/queries/io-sets';
import { deleteJobsWithoutRuns } from '@/db/queries/jobs';
import { deleteRuns, selectRunsByIoSet } from '@/db/queries/runs';
import type { Transaction } from '@/db/store';
import { groupBy, idsOf, isPresent, pluck, sortedSet } from '@/lib/base/collections';
import type { IdentifiedEvent } from '@/lib/evidence/keep-events';
import { readEvents } from '@/lib/evidence/read-events';
import { countRuns, type RunChange } from '../projection/io-sets';
import { regroup } from '../projection/regroup';
import type { Run } from '../run-facts';
import type { ResolvedEvent } from './resolve-event';

// Some names mean something only once a later event has come. The runs that used them are then projected again.

/** Takes runs out of the projections, and returns their events: those at hand, and those in the log. */
export async function retractRuns(
  tx: Transaction,
  runs: Run[],
  atHand: ResolvedEvent[],
): Promise<{ changes: RunChange[]; events: IdentifiedEvent[] }> {
  const runIds = new Set(
    runs.flatMap(({ runId, facts }) => [runId, ...Object.keys(facts.parts ?? {})]).filter(isPresent),
  );
  const ids = new Set([...idsOf(await selectEventsOfRuns(tx, runIds)), ...pluck(runs, 'eventId')]);
  const present = atHand
    .filter(({ id, run }) => ids.has(id) || runIds.has(run?.runId ?? ''))
    .map(({ id, sent }) => ({ id, event: sent }));
  for (const { id } of present) ids.delete(id);
  const stored = Array.from(await readEvents(tx, ids), ([id, event]) => ({ id, event }));

  const changes = runs.map((before) => ({ environment: null, before, after: undefined }));
  await deleteRuns(tx, idsOf(runs));
  await countRuns(tx, changes);
  return { changes, events: [...stored, ...present] };
}

/** Forgets the provisional jobs whose runs have all found their names. */
export function dropProvisionalJobs(tx: Transaction, runs: Run[]): Promise<void> {
  return deleteJobsWithoutRuns(tx, sortedSet(pluck(runs, 'jobId')));
}

/** Marks the names that turn out to have stood for several tables, and returns the runs that took them for one. */
export async function noteReuse(tx: Transaction, vacated: DatasetRow[]): Promise<Run[] | null> {
  const open = vacated.filter((row) => !row.reused && row.useOf === null);
  if (open.length === 0) return null;
  const renames = groupBy(await selectRenames(tx, idsOf(open)), ({ fromId }) => fromId);
  const isReused = ({ id, writtenAt, vacatedAt }: DatasetRow): boolean =>
    new Set(renames.get(id)?.map(({ toId }) => toId)).size > 1 ||
    (writtenAt !== null && writtenAt > (vacatedAt ?? writtenAt));
  const ids = idsOf(open.filter(isReused));
  if (ids.length === 0) return null;
  await markReused(tx, ids);
  await deleteFacets(tx, ids);
  await regroup(tx, ids);
  await markDirty(tx, 'everything', WHOLE);
  return await selectRunsByIoSet(tx, await selectIoSetIdsOf(tx, ids));
}
