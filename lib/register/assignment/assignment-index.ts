import type { AssignmentRow } from '@/db/queries/assignments';
import { selectAssignments, selectAssignmentsIn } from '@/db/queries/assignments';
import { type IoSetRow, selectIoSetsOfPurposes, selectLiveIoSets, selectTouches } from '@/db/queries/io-sets';
import type { Reader } from '@/db/store';
import {
  groupBy,
  indexBy,
  mapFrom,
  pluck,
  required,
  sortBy,
  sortByFields,
  uniqueBy,
  uniqueById,
} from '@/lib/base/collections';
import { isoTime } from '@/lib/base/time';
import { purposeId } from '@/lib/lineage/identity';
import { type DatasetEvidence, loadDatasetEvidence } from '../evidence/dataset-evidence';
import type { Origin } from '../record/origin';
import { type Aliases, activityOfRun, loadAliases } from './policy';
import { placeAllJobs } from './resolve';

/** Which runs count towards which activity. */
export interface AssignmentIndex {
  assignments: Map<string, AssignmentRow>;
  aliases: Aliases;
  /** By event: who declared it. */
  declared: Map<string, Origin>;
  /** By activity, oldest first. */
  ioSets: Map<string | null, IoSetRow[]>;
}

export interface Use {
  dataset: DatasetEvidence;
  side: 'input' | 'output';
  eventId: string;
}

/** The IO sets that may count towards these activities. */
async function candidatesFor(db: Reader, activityIds: string[], aliases: Aliases): Promise<IoSetRow[]> {
  const wanted = new Set(activityIds);
  const aliased = [...aliases.values()].flatMap(({ purpose, activityId }) =>
    wanted.has(activityId) ? purposeId(purpose) : [],
  );
  const jobIds = (await selectAssignmentsIn(db, activityIds)).map(({ jobId }) => jobId);
  const ofPurposes = await selectIoSetsOfPurposes(db, [...activityIds, ...aliased]);
  return uniqueById([...ofPurposes, ...(await selectLiveIoSets(db, { jobIds }))]);
}

/** Of some activities or jobs, or else of all, which is also how a day before the history began is worked out. */
export async function loadAssignmentIndex(
  db: Reader,
  { activityIds, jobIds, asOf }: { activityIds?: string[]; jobIds?: string[]; asOf?: number } = {},
): Promise<AssignmentIndex> {
  const aliases = await loadAliases(db, asOf);
  const found = await (activityIds ? candidatesFor(db, activityIds, aliases) : selectLiveIoSets(db, { jobIds, asOf }));
  const inProduction = found.filter((one) => !one.environment);
  const live = sortByFields(inProduction, 'lastSeen', 'id');
  const placed = await (asOf === undefined
    ? selectAssignments(db, jobIds ?? pluck(live, 'jobId'))
    : placeAllJobs(db, asOf));
  const assignments = indexBy(placed, (one) => one.jobId);
  return {
    assignments,
    aliases,
    declared: new Map(
      live.flatMap(({ eventId, declaration, lastSeen }): [string, Origin][] =>
        declaration ? [[eventId, { kind: 'declared', by: declaration.by, at: isoTime(lastSeen) }]] : [],
      ),
    ),
    ioSets: groupBy(live, (one) => activityOfRun(one.purpose, assignments.get(one.jobId ?? ''), aliases)),
  };
}

/** What each of these activities reads and writes. */
export async function loadUses(
  db: Reader,
  assignmentIndex: AssignmentIndex,
  activityIds: string[],
  asOf?: number,
): Promise<Map<string, Use[]>> {
  const ioSetsOf = (id: string): IoSetRow[] => assignmentIndex.ioSets.get(id) ?? [];
  const touches = await selectTouches(db, { ioSetIds: activityIds.flatMap(ioSetsOf).map(({ id }) => id) });
  const datasets = await loadDatasetEvidence(db, new Set(pluck(touches, 'rootId')), asOf);
  const byIoSet = groupBy(touches, (touch) => touch.ioSetId);
  const keyOf = ({ dataset, side }: Use): string => dataset.id + side;
  return mapFrom(activityIds, (activityId) => {
    const uses = ioSetsOf(activityId).flatMap(({ id, eventId }) =>
      (byIoSet.get(id) ?? []).map(({ rootId, side }) => ({
        dataset: required(datasets.get(rootId), 'dataset'),
        side,
        eventId,
      })),
    );
    return sortBy(uniqueBy(uses, keyOf), keyOf);
  });
}
