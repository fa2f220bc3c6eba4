import { type PlacementRow, selectPlacements } from '@/db/queries/placements';
import { indexBy } from '@/lib/base/collections';
import { following } from '@/lib/lineage/following';

/** By job. An event can move jobs that it does not name, so all are read, once for all who ask. */
export const loadPlacements = following<Map<string, PlacementRow>>('placements', async (db, earlier) => {
  const rows = await selectPlacements(db);
  const same = earlier?.value.size === rows.length && rows.every((row) => earlier.value.get(row.jobId) === row);
  return same ? earlier.value : indexBy(rows, (one) => one.jobId);
});
