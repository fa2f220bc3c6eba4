import { selectActivitiesUsing } from '@/db/queries/activities';
import type { Reader } from '@/db/store';
import { idsOf, pluck, sortedSet } from '@/lib/base/collections';
import { findDataset, resolveDatasets } from '@/lib/lineage/datasets';
import { datasetsOfJob } from '@/lib/lineage/graph/neighbours';
import { reach } from '@/lib/lineage/graph/reach';
import { jobIdOf, nameOf } from '@/lib/lineage/identity';
import { isHidden } from '@/lib/lineage/visibility';
import type { Name } from '@/lib/openlineage/naming';
import type { Subject } from './rule';

const DEPTH = 10;

/** The datasets that a job's output or a dataset reaches, nearest first, and the activities that read them. */
export async function downstreamOf(
  db: Reader,
  { job, dataset }: Subject,
): Promise<{ datasets: Name[]; activityIds: string[] }> {
  if (isHidden(db, dataset ?? job ?? null)) return { datasets: [], activityIds: [] };
  const start = dataset ? [await findDataset(db, dataset)] : job ? (await datasetsOfJob(db, jobIdOf(job))).output : [];
  if (start.length === 0) return { datasets: [], activityIds: [] };
  const reached = [...(await reach(db, idsOf(start), 'downstream', { depth: DEPTH })).keys()];
  const readers = (await selectActivitiesUsing(db, reached)).filter(({ side }) => side === 'input');
  const resolve = await resolveDatasets(db, reached);
  return {
    datasets: reached.map((id) => nameOf(resolve(id))),
    activityIds: sortedSet(pluck(readers, 'activityId')),
  };
}
