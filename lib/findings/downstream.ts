import { selectEdges } from '@/db/queries/edges';
import { selectTouches } from '@/db/queries/footprints';
import type { Reader } from '@/db/store';
import { sortedSet } from '@/lib/base/collections';
import { findDataset, resolveDatasets } from '@/lib/lineage/datasets';
import { jobIdOf, nameOf } from '@/lib/lineage/identity';
import { datasetsOfJob } from '@/lib/lineage/neighbours';
import type { Name } from '@/lib/openlineage/naming';
import { loadEstate } from '@/lib/register/estate';
import type { Subject } from './rule';

const [DEPTH, MAX_EDGES] = [10, 20_000];

/** The datasets that a job's output or a dataset reaches, nearest first, and the activities that read them. */
export async function downstreamOf(
  db: Reader,
  { job, dataset }: Subject,
): Promise<{ datasets: Name[]; activityIds: string[] }> {
  if (!job) return { datasets: [], activityIds: [] };
  const start = dataset ? [await findDataset(db, dataset)] : (await datasetsOfJob(db, jobIdOf(job))).output;
  const reached = new Set(start.map(({ id }) => id));
  for (let [frontier, depth] = [[...reached], 0]; frontier.length > 0 && depth < DEPTH; depth++) {
    const edges = await selectEdges(db, { rootIds: frontier, direction: 'downstream' }, MAX_EDGES);
    frontier = sortedSet(edges.map(({ to }) => to)).filter((id) => !reached.has(id));
    for (const id of frontier) reached.add(id);
  }
  const reading = new Set(
    (await selectTouches(db, { rootIds: reached }))
      .filter(({ side }) => side === 'input')
      .map((one) => one.footprintId),
  );
  const [{ footprints }, resolve] = [await loadEstate(db), await resolveDatasets(db, reached)];
  return {
    datasets: [...reached].map((id) => nameOf(resolve(id))),
    activityIds: [...footprints].flatMap(([activityId, own]) =>
      activityId && own.some(({ id }) => reading.has(id)) ? activityId : [],
    ),
  };
}
