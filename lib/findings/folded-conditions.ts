import type { ConditionRow } from '@/db/queries/conditions';
import { selectDatasets } from '@/db/queries/datasets';
import { selectJobs } from '@/db/queries/jobs';
import { insertFormerIds, selectFormerIds } from '@/db/queries/spellings';
import type { Transaction } from '@/db/store';
import { byId, indexBy, isPresent, sortBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { datasetIdOf, jobIdOf, nameOf } from '@/lib/lineage/identity';
import type { Account, Subject } from './rule';

const idOf = ({ job, dataset }: Subject): string | undefined => (job ? jobIdOf(job) : dataset && datasetIdOf(dataset));

/**
 * Conditions outlive a rebuild. One about a name that has since been folded is marked, and hands its history on to the
 * condition about today's name. Returns the rows that this changes or adds.
 */
export async function foldConditions(
  tx: Transaction,
  held: Map<string, ConditionRow>,
  now: number,
): Promise<ConditionRow[]> {
  const ids = [...held.values()].map((row) => idOf(row.subject as Subject)).filter(isPresent);
  const successors = indexBy(
    sortBy(await selectFormerIds(tx, ids), ({ currentId }) => currentId),
    ({ id }) => id,
  );
  const wanted = [...successors.values()].flatMap(({ id, currentId }) => [id, currentId]);
  const present = byId([...(await selectJobs(tx, wanted)), ...(await selectDatasets(tx, 'id', wanted))]);

  const changed = new Map<string, ConditionRow>();
  const formerIds = [];
  for (const row of sortBy(held.values(), ({ firstSeen }) => firstSeen)) {
    const subject = row.subject as Subject;
    const successor = successors.get(idOf(subject) ?? '');
    const named = successor && !present.has(successor.id) && present.get(successor.currentId);
    if (!named) continue;
    const renamed = { ...subject, [subject.job ? 'job' : 'dataset']: nameOf(named) };
    const id = digest(row.rule, renamed);
    const closedAt = row.closedAt ?? now;
    const account = { ...(row.account as Account), folded: undefined };
    formerIds.push({ id: row.id, currentId: id, partial: successor.partial });
    changed.set(row.id, { ...row, account: { folded: true } satisfies Account, closedAt });
    if (!held.has(id) && !changed.has(id)) changed.set(id, { ...row, id, subject: renamed, account, runKey: null });
  }
  await insertFormerIds(tx, formerIds);
  return [...changed.values()];
}
