import { selectEdgesOf } from '@/db/queries/edges';
import type { IoSetRow } from '@/db/queries/io-sets';
import type { Reader } from '@/db/store';
import { groupBy, idsOf, sortBy } from '@/lib/base/collections';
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
  const byJob = groupBy(
    sortBy(
      ioSets.filter((one) => one.completedRuns > 0),
      (one) => one.firstSeen,
    ),
    (one) => one.jobId,
  );
  const varied = [...byJob].filter(
    ([, own]) => own.length > 1 && own.length <= MOST_PATTERNS && own.every(({ edges }) => edges <= MOST_EDGES),
  );
  const rows = await selectEdgesOf(
    db,
    varied.flatMap(([, own]) => idsOf(own)),
  );
  const resolve = await resolveDatasets(
    db,
    rows.flatMap(({ from, to }) => [from, to]),
  );
  const edges = groupBy(rows, (row) => row.ioSetId);
  const edgesOf = (id: string): Set<string> =>
    new Set((edges.get(id) ?? []).map(({ from, to }) => [from, to].map((end) => fullName(resolve(end))).join(' → ')));
  return new Map(varied.map(([jobId, own]) => [jobId, own.map((one) => ({ ...one, edges: edgesOf(one.id) }))]));
}
