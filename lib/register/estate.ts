import { type FootprintRow, selectLiveFootprints, selectTouches } from '@/db/queries/footprints';
import type { PlacementRow } from '@/db/queries/placements';
import type { Reader } from '@/db/store';
import { groupBy, indexBy, isPresent, required, sortBy, uniqueBy } from '@/lib/base/collections';
import { isoTime } from '@/lib/base/time';
import { following } from '@/lib/lineage/following';
import { type DatasetEvidence, loadDatasetEvidence } from './dataset-evidence';
import { loadPlacements } from './load-placements';
import type { Origin } from './origin';
import { type Aliases, activityOfRun, loadAliases } from './policy';
import { placeAllJobs } from './settle-jobs';

/** Which runs count towards which activity. */
export interface Estate {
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

/** The footprints of a job without news stay the same objects. */
const liveFootprints = following<FootprintRow[]>('footprints', async (db, earlier) => {
  if (!earlier || earlier.news.jobIds.has(null)) return oldestFirst(await selectLiveFootprints(db));
  const { jobIds } = earlier.news;
  const read = await selectLiveFootprints(db, { jobIds: [...jobIds].filter(isPresent) });
  return oldestFirst([
    ...earlier.value.filter((one) => !jobIds.has(one.jobId)),
    ...read.filter((one) => !one.environment),
  ]);
});

export function loadEstate(db: Reader, asOf?: number): Promise<Estate> {
  return asOf === undefined ? presentEstate(db) : assembleEstate(db, asOf);
}

const presentEstate = following('estate', (db) => assembleEstate(db));

async function assembleEstate(db: Reader, asOf?: number): Promise<Estate> {
  const placements =
    asOf === undefined ? await loadPlacements(db) : indexBy(await placeAllJobs(db, asOf), (one) => one.jobId);
  const aliases = await loadAliases(db, asOf);
  const live = asOf === undefined ? await liveFootprints(db) : oldestFirst(await selectLiveFootprints(db, { asOf }));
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
  estate: Estate,
  activityIds: string[],
  asOf?: number,
): Promise<Map<string, Use[]>> {
  const footprintsOf = (id: string): FootprintRow[] => estate.footprints.get(id) ?? [];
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
