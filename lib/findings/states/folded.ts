import { selectDatasets } from '@/db/queries/datasets';
import { selectJobs } from '@/db/queries/jobs';
import { insertFormerIds, selectFormerIds } from '@/db/queries/spellings';
import type { Transaction } from '@/db/store';
import { byId, indexBy, isPresent, sortBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { datasetIdOf, jobIdOf, nameOf } from '@/lib/lineage/identity';
import type { Subject } from '../rule';
import type { FindingState } from './state';

const idOf = ({ job, dataset }: Subject): string | undefined => (job ? jobIdOf(job) : dataset && datasetIdOf(dataset));

/**
 * Conditions outlive a rebuild. One about a name that has since been folded is marked, and hands its history on to the
 * condition about today's name. Returns the rows that this changes or adds.
 */
export async function foldConditions(
  tx: Transaction,
  held: Map<string, FindingState>,
  now: number,
): Promise<FindingState[]> {
  const ids = [...held.values()].map((row) => idOf(row.subject)).filter(isPresent);
  const successors = indexBy(
    sortBy(await selectFormerIds(tx, ids), ({ currentId }) => currentId),
    ({ id }) => id,
  );
  const wanted = [...successors.values()].flatMap(({ id, currentId }) => [id, currentId]);
  const present = byId([...(await selectJobs(tx, wanted)), ...(await selectDatasets(tx, 'id', wanted))]);

  const changed = new Map<string, FindingState>();
  const formerIds = [];
  for (const row of sortBy(held.values(), ({ firstSeen }) => firstSeen)) {
    const subject = row.subject;
    const successor = successors.get(idOf(subject) ?? '');
    const named = successor && !present.has(successor.id) && present.get(successor.currentId);
    if (!named) continue;
    const renamed = { ...subject, [subject.job ? 'job' : 'dataset']: nameOf(named) };
    const id = digest(row.rule, renamed);
    const closedAt = row.closedAt ?? now;
    const details = { ...row.details, folded: undefined };
    formerIds.push({ id: row.id, currentId: id, partial: successor.partial });
    changed.set(row.id, { ...row, details: { folded: true }, closedAt });
    if (!held.has(id) && !changed.has(id)) changed.set(id, { ...row, id, subject: renamed, details, runKey: null });
  }
  await insertFormerIds(tx, formerIds);
  return [...changed.values()];
}
