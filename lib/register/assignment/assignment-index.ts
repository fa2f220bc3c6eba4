import {
  type FootprintRow,
  selectFootprintsOfPurposes,
  selectLiveFootprints,
  selectTouches,
} from '@/db/queries/footprints';
import type { PlacementRow } from '@/db/queries/placements';
import { selectPlacements, selectPlacementsIn } from '@/db/queries/placements';
import type { Reader } from '@/db/store';
import { byId, groupBy, indexBy, isPresent, required, sortBy, uniqueBy } from '@/lib/base/collections';
import { isoTime } from '@/lib/base/time';
import { purposeId } from '@/lib/lineage/identity';
import { type DatasetEvidence, loadDatasetEvidence } from '../evidence/dataset-evidence';
import type { Origin } from '../record/origin';
import { type Aliases, activityOfRun, loadAliases } from './policy';
import { placeAllJobs } from './resolve';

/** Which runs count towards which activity. */
export interface AssignmentIndex {
  placements: Map<string, PlacementRow>;
  aliases: Aliases;
  /** By event: who declared it. */
  declared: Map<string, Origin>;
  /** By activity, oldest first. */
  footprints: Map<string | null, FootprintRow[]>;
}

export interface Use {
  dataset: DatasetEvidence;
  side: 'input' | 'output';
  eventId: string;
}

const oldestFirst = (footprints: FootprintRow[]): FootprintRow[] =>
  sortBy(
    footprints,
    (one) => one.lastSeen,
    (one) => one.id,
  );

/** The footprints that may count towards these activities. */
async function candidatesFor(db: Reader, activityIds: string[], aliases: Aliases): Promise<FootprintRow[]> {
  const wanted = new Set(activityIds);
  const aliased = [...aliases.values()].flatMap(({ purpose, activityId }) =>
    wanted.has(activityId) ? purposeId(purpose) : [],
  );
  const jobIds = (await selectPlacementsIn(db, activityIds)).map(({ jobId }) => jobId);
  const found = [
    ...(await selectFootprintsOfPurposes(db, [...activityIds, ...aliased])),
    ...(await selectLiveFootprints(db, { jobIds })),
  ];
  return [...byId(found).values()];
}

/** Of some activities or jobs, or else of all, which is also how a day before the history began is worked out. */
export async function loadAssignmentIndex(
  db: Reader,
  { activityIds, jobIds, asOf }: { activityIds?: string[]; jobIds?: string[]; asOf?: number } = {},
): Promise<AssignmentIndex> {
  const aliases = await loadAliases(db, asOf);
  const found = await (activityIds
    ? candidatesFor(db, activityIds, aliases)
    : selectLiveFootprints(db, { jobIds, asOf }));
  const live = oldestFirst(found.filter((one) => !one.environment));
  const placed = await (asOf === undefined
    ? selectPlacements(db, jobIds ?? live.map(({ jobId }) => jobId).filter(isPresent))
    : placeAllJobs(db, asOf));
  const placements = indexBy(placed, (one) => one.jobId);
  return {
    placements,
    aliases,
    declared: new Map(
      live.flatMap(({ eventId, declaration, lastSeen }): [string, Origin][] =>
        declaration ? [[eventId, { kind: 'declared', by: declaration.by, at: isoTime(lastSeen) }]] : [],
      ),
    ),
    footprints: groupBy(live, (one) => activityOfRun(one.purpose, placements.get(one.jobId ?? ''), aliases)),
  };
}

/** What each of these activities reads and writes. */
export async function loadUses(
  db: Reader,
  assignmentIndex: AssignmentIndex,
  activityIds: string[],
  asOf?: number,
): Promise<Map<string, Use[]>> {
  const footprintsOf = (id: string): FootprintRow[] => assignmentIndex.footprints.get(id) ?? [];
  const touches = await selectTouches(db, { footprintIds: activityIds.flatMap(footprintsOf).map(({ id }) => id) });
  const datasets = await loadDatasetEvidence(db, new Set(touches.map((touch) => touch.rootId)), asOf);
  const byFootprint = groupBy(touches, (touch) => touch.footprintId);
  return new Map(
    activityIds.map((activityId) => {
      const uses = footprintsOf(activityId).flatMap(({ id, eventId }) =>
        (byFootprint.get(id) ?? []).map(({ rootId, side }) => ({
          dataset: required(datasets.get(rootId), 'dataset'),
          side,
          eventId,
        })),
      );
      return [
        activityId,
        sortBy(
          uniqueBy(uses, (use) => use.dataset.id + use.side),
          (use) => use.dataset.id + use.side,
        ),
      ];
    }),
  );
}
