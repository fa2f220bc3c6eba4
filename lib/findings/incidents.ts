import { selectRuns } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { byId, connect, indexBy, isPresent, sortedSet } from '@/lib/base/collections';
import { untilChanged } from '@/lib/base/memo';
import { keptPerJob } from '@/lib/lineage/following';
import { runKeyOf } from '@/lib/lineage/identity';
import type { Run } from '@/lib/lineage/run-facts';
import { asRuns } from '@/lib/lineage/run-facts';
import { current } from '@/lib/lineage/stamp';
import { isUuid } from '@/lib/openlineage/naming';
import type { Tally } from './tallies';

const runsWithKeys = keptPerJob<Run>('runs of findings', async (db, keys) => byId(asRuns(await selectRuns(db, keys))));

/** Findings that share one of these are one incident. */
const causesOf = untilChanged(({ rule, subject, account }: Tally, run: Run | undefined): string[] => {
  const stated = rule.incident?.(subject, account);
  if (stated) return [stated];
  if (!run?.runId || !subject.job) return [];
  const parent = current(run.facts.parent);
  return [{ job: subject.job, runId: run.runId }, parent, parent?.root]
    .filter(isPresent)
    .map(({ job, runId }) => (isUuid(runId) ? runId : runKeyOf(job, runId)));
});

/** Joins the findings of a task, its DAG and its checks, where their latest occurrences were in one run of that DAG. */
export async function incidentFinder(db: Reader, tallies: Tally[]): Promise<(id: string) => string> {
  const runOf = await runsWithKeys(db, tallies.map(({ runKey }) => runKey).filter(isPresent));
  const firstWith = new Map<string, string>();
  const ties: [string, string][] = [];
  for (const tally of tallies) {
    for (const cause of causesOf(tally, runOf(tally.runKey))) {
      const first = firstWith.get(cause);
      if (first) ties.push([tally.id, first]);
      else firstWith.set(cause, tally.id);
    }
  }
  const groupOf = connect(ties);
  const lowest = indexBy(sortedSet(ties.flat()).reverse(), groupOf);
  return (id) => lowest.get(groupOf(id)) ?? id;
}
