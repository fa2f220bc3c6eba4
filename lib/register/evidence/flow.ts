import { groupBy, required, sortBy, sortByFields, uniqueById } from '@/lib/base/collections';
import type { Identified } from '@/lib/lineage/identity';
import type { Catalogue } from '../catalogues/catalogue';
import type { Wording } from '../record/wording';
import type { DatasetUse } from './evidence';
import { systemFinder } from './proposals';

export interface FlowEnd {
  system: string;
  datasets: { id: string; namespace: string; name: string }[];
}

export interface Flow {
  reads: FlowEnd[];
  writes: FlowEnd[];
}

/** The systems that an activity reads from and writes to, the busiest first. */
export function flowOf(uses: DatasetUse[], catalogue: Catalogue, wording: Wording): Flow {
  const systemOf = systemFinder(catalogue);
  const named = ({ id, names }: DatasetUse['dataset']): Identified => ({ id, ...required(names[0], 'name') });
  const ends = (side: DatasetUse['side']): FlowEnd[] => {
    const datasets = uniqueById(uses.filter((use) => use.side === side).map((use) => use.dataset));
    const bySystem = groupBy(datasets, ({ names }) => systemOf(names)?.id ?? required(names[0], 'name').namespace);
    const listed = Array.from(bySystem, ([system, own]) => ({
      system: wording.term('system', system),
      datasets: sortByFields(own.map(named), 'name'),
    }));
    return sortBy(
      listed,
      (end) => -end.datasets.length,
      (end) => end.system,
    );
  };
  return { reads: ends('input'), writes: ends('output') };
}
