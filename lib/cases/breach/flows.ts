import { selectEdgesOf } from '@/db/queries/edges';
import { selectIoSets, selectTouches } from '@/db/queries/io-sets';
import { selectIoSetsRunIn } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { groupBy, idsOf, pluck, required, sortBy } from '@/lib/base/collections';
import { resolveDatasets } from '@/lib/lineage/datasets';
import { nameOf } from '@/lib/lineage/identity';
import type { Knowledge } from '../knowledge';

/** What went into and out of these datasets in a period. A flow that is only stated has no times, so it always counts. */
export async function flowsAcross(
  db: Reader,
  rootIds: string[],
  from: number,
  to: number,
): Promise<Knowledge['flows']> {
  const inside = new Set(rootIds);
  const ioSets = await selectIoSets(db, new Set(pluck(await selectTouches(db, { rootIds }), 'ioSetId')));
  const stated = idsOf(ioSets.filter(({ isStatic, runs }) => isStatic && runs > 0));
  const ran = new Set(await selectIoSetsRunIn(db, idsOf(ioSets.filter(({ isStatic }) => !isStatic)), from, to));
  const crossing = (await selectEdgesOf(db, [...stated, ...ran])).filter(
    (edge) => inside.has(edge.from) !== inside.has(edge.to),
  );
  const datasetOf = await resolveDatasets(
    db,
    crossing.flatMap((edge) => [edge.from, edge.to]),
  );
  const flows = Array.from(groupBy(crossing, (edge) => edge.from + edge.to).values(), (same) => {
    const edge = required(same[0], 'edge');
    return {
      direction: inside.has(edge.to) ? ('in' as const) : ('out' as const),
      from: nameOf(datasetOf(edge.from)),
      to: nameOf(datasetOf(edge.to)),
      observed: same.some(({ ioSetId }) => ran.has(ioSetId)),
    };
  });
  return sortBy(
    flows,
    ({ direction }) => direction,
    (flow) => JSON.stringify(flow),
  );
}
