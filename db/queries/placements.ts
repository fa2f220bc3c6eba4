import { selector } from '../row-reader';
import { upserter } from '../row-writer';
import { placements } from '../schema/register';
import type { Reader } from '../store';

export type PlacementRow = typeof placements.$inferSelect;

const placementsByJob = selector(placements, placements.jobId);
export const selectPlacementsIn = selector(placements, placements.activityId);
export const putPlacements = upserter(
  placements,
  [placements.jobId],
  [placements.activityId, placements.via, placements.viaId],
);

/** The placements of these jobs, or of all. */
export function selectPlacements(db: Reader, jobIds?: Iterable<string>): Promise<PlacementRow[]> {
  return jobIds ? placementsByJob(db, jobIds) : db.orm.select().from(placements);
}
