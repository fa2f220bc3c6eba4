import { selectDatasetSummaries, selectRetainedDatasets } from '@/db/queries/inbox';
import type { Reader } from '@/db/store';
import { byId, groupBy, idsOf, required, sortBy } from '@/lib/base/collections';
import { pathFrom, reach } from '@/lib/lineage/graph/reach';
import type { Name } from '@/lib/openlineage/naming';
import type { DatasetEvidence } from '../evidence/dataset-evidence';
import { daysIn, readPeriod } from '../record/period';

type Kept = Name & { period: string };

export interface Outliving {
  id: string;
  copy: Kept;
  source: Kept;
}

const FOR_EVER = /^(for ?ever|unlimited|indefinite(ly)?|infinite|permanent(ly)?|unbegrenzt|unbefristet|dauerhaft)$/i;

const daysOf = (period: string): number | null => (FOR_EVER.test(period) ? Number.MAX_SAFE_INTEGER : daysIn(period));

/** The longest of its periods, since a shorter one may be only a column's. */
export function periodOf({ claims }: DatasetEvidence): string | undefined {
  const periods = claims.flatMap(({ topic, value }) => (topic === 'retention' ? readPeriod(value) : []));
  return sortBy(
    periods.filter((one) => daysOf(one) !== null),
    (one) => daysOf(one) ?? 0,
    String,
  ).at(-1);
}

/** The copies that are kept longer than a source upstream, each with its strictest. Data without people ends a trail. */
export async function outlivingCopies(db: Reader): Promise<Outliving[]> {
  const retained = (await selectRetainedDatasets(db)).flatMap(({ id, summary: { namespace, name, kept, holding } }) =>
    kept && !holding.impersonal ? { id, days: daysOf(kept) ?? 0, kept: { namespace, name, period: kept } } : [],
  );
  const known = byId(retained);
  const shortestFirst = groupBy(
    sortBy(
      retained,
      ({ days }) => days,
      ({ id }) => id,
    ),
    ({ days }) => days,
  );
  const onward = async (ids: string[]): Promise<string[]> =>
    idsOf((await selectDatasetSummaries(db, ids)).filter(({ summary }) => !summary.holding.impersonal)).sort();
  const outliving = new Map<string, Outliving>();
  for (const [days, sources] of [...shortestFirst].slice(0, -1)) {
    const reached = await reach(db, idsOf(sources), 'downstream', { onward });
    for (const id of reached.keys()) {
      const copy = known.get(id);
      if (!copy || copy.days <= days || outliving.has(id)) continue;
      const source = required(known.get(pathFrom(reached, id).at(-1) ?? ''), 'source');
      outliving.set(id, { id, copy: copy.kept, source: source.kept });
    }
  }
  return [...outliving.values()];
}
