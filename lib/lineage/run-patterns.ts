import { selectEdgesOf } from '@/db/queries/edges';
import type { IoSetRow } from '@/db/queries/io-sets';
import type { Reader } from '@/db/store';
import { groupBy, idsOf, mapValues, sortByFields } from '@/lib/base/collections';
import { fullName } from '@/lib/openlineage/naming';
import { resolveDatasets } from './datasets';

/** One thing that a job's completed runs did: its edges, written "from → to", and when and how often. */
export interface RunPattern extends Pick<IoSetRow, 'completedRuns' | 'firstSeen' | 'lastSeen'> {
  edges: Set<string>;
}

/** A job that does something new every day, such as one that writes dated files, has no run patterns. */
const MOST_PATTERNS = 50;
const MOST_EDGES = 10_000;

/** By job, oldest first. Only for jobs that have more than one. */
export async function loadRunPatterns(db: Reader, ioSets: IoSetRow[]): Promise<Map<string | null, RunPattern[]>> {
  const completed = sortByFields(ioSets, 'firstSeen').filter((one) => one.completedRuns > 0);
  const byJob = groupBy(completed, (one) => one.jobId);
  const varied = [...byJob].filter(
    ([, own]) => own.length > 1 && own.length <= MOST_PATTERNS && own.every(({ edges }) => edges <= MOST_EDGES),
  );
  const ioSetIds = varied.flatMap(([, own]) => idsOf(own));
  const rows = await selectEdgesOf(db, ioSetIds);
  const datasetIds = rows.flatMap(({ from, to }) => [from, to]);
  const resolve = await resolveDatasets(db, datasetIds);
  const edges = groupBy(rows, (row) => row.ioSetId);
  const edgesOf = (id: string): Set<string> =>
    new Set((edges.get(id) ?? []).map(({ from, to }) => [from, to].map((end) => fullName(resolve(end))).join(' → ')));
  return mapValues(varied, (own) => own.map((one) => ({ ...one, edges: edgesOf(one.id) })));
}
