import { selectByCause, selectCauses, setIncident } from '@/db/queries/finding-states';
import type { Transaction } from '@/db/store';
import { connect, groupBy, indexBy, isPresent, pluck, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { runKeyOf } from '@/lib/lineage/identity';
import type { Run } from '@/lib/lineage/run-facts';
import { current } from '@/lib/lineage/stamp';
import { isUuid } from '@/lib/openlineage/naming';
import { ruleOf } from '../rules';
import type { Observation } from './state';

/** Joins the findings of a task, its DAG and its checks, where their latest occurrences were in one run of that DAG. */
export function causesOf({ rule, subject, details }: Observation, run: Run | undefined): string[] {
  const stated = ruleOf(rule).incident?.(subject, details);
  if (stated) return [digest(stated)];
  if (!run?.runId || !subject.job) return [];
  const parent = current(run.facts.parent);
  const runs = [{ job: subject.job, runId: run.runId }, parent, parent?.root].filter(isPresent);
  return sortedSet(runs.map(({ job, runId }) => (isUuid(runId) ? runId : runKeyOf(job, runId))));
}

/** An incident goes by the lowest id among its findings. */
export function incidentFinder(links: { findingId: string; cause: string }[]): (findingId: string) => string {
  const groupOf = connect(links.map(({ findingId, cause }) => [findingId, `cause ${cause}`]));
  const lowest = indexBy(sortedSet(pluck(links, 'findingId')).reverse(), groupOf);
  return (id) => lowest.get(groupOf(id)) ?? id;
}

/** Works out again the incidents of all the findings that these causes lead to. */
export async function regroupIncidents(tx: Transaction, causes: string[]): Promise<void> {
  const seen = new Set(causes);
  let links: { findingId: string; cause: string }[] = [];
  for (let next = [...seen]; next.length > 0; ) {
    const reached = await selectByCause(tx, next);
    links = links.concat(reached);
    const further = await selectCauses(tx, pluck(reached, 'findingId'));
    next = sortedSet(pluck(further, 'cause')).filter((cause) => !seen.has(cause));
    for (const cause of next) seen.add(cause);
  }
  const ids = sortedSet(pluck(links, 'findingId'));
  for (const [incidentId, members] of groupBy(ids, incidentFinder(links))) await setIncident(tx, members, incidentId);
}
