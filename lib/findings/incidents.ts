import { selectRuns } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { byId, connect, indexBy, isPresent, sortedSet } from '@/lib/base/collections';
import { keptPerJob } from '@/lib/lineage/following';
import { runKeyOf } from '@/lib/lineage/identity';
import type { Run } from '@/lib/lineage/run-facts';
import { asRuns } from '@/lib/lineage/run-facts';
import { current } from '@/lib/lineage/stamp';
import type { Name } from '@/lib/openlineage/naming';
import { isUuid } from '@/lib/openlineage/naming';
import type { Subject } from './rule';
import { ruleOf } from './rules';

type Member = { id: string; rule: string; subject: Subject; runKey: string | null };

const runsWithKeys = keptPerJob<Run>('runs of findings', async (db, keys) => byId(asRuns(await selectRuns(db, keys))));

/** Joins the findings of a task, its DAG and its checks, where their latest occurrences were in one run of that DAG. */
export async function incidentFinder(db: Reader, members: Member[]): Promise<(id: string) => string> {
  const runs = await runsWithKeys(
    db,
    members.flatMap((one) => one.runKey ?? []),
  );
  const nodeOf = (job: Name, runId: string): string => (isUuid(runId) ? runId : runKeyOf(job, runId));
  const ties = members.flatMap(({ id, rule, subject, runKey }): [string, string][] => {
    const stated = ruleOf(rule).incident?.(subject);
    if (stated) return [[id, stated]];
    const run = runs.get(runKey ?? '');
    if (!run?.runId || !subject.job) return [];
    const parent = current(run.facts.parent);
    return [{ job: subject.job, runId: run.runId }, parent, parent?.root]
      .filter(isPresent)
      .map(({ job, runId }) => [id, nodeOf(job, runId)]);
  });
  const groupOf = connect(ties);
  const first = indexBy(sortedSet(members.map(({ id }) => id)).reverse(), groupOf);
  return (id) => first.get(groupOf(id)) ?? id;
}
