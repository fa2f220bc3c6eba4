import type { StoredEvent } from '@/db/queries/events';
import { selectFindingStates } from '@/db/queries/finding-states';
import { selectFindings } from '@/db/queries/findings';
import { type FormerIdRow, selectPredecessors } from '@/db/queries/spellings';
import type { Reader } from '@/db/store';
import { groupBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { Change } from '@/lib/evidence/audit-events';
import { datasetIdOf, jobIdOf, nameOf } from '@/lib/lineage/identity';
import { processingIn } from '@/lib/lineage/job-facts';
import { erasedNameDocuments } from '@/lib/lineage/naming/former-ids';
import { resolveEvent } from '@/lib/lineage/naming/resolve-event';
import { loadRules } from '@/lib/lineage/naming/rules';
import type { Name } from '@/lib/openlineage/naming';
import { parseEvent } from '@/lib/openlineage/parse-event';
import { aliasChange } from '@/lib/register/assignment/aliases';
import { activityOfPurpose, loadAliases } from '@/lib/register/assignment/policy';

/** Ids are digests of names. These documents lead from each old one to the new, so what people decided follows. */
export async function followRenames(db: Reader, events: (StoredEvent & { outline: string })[]): Promise<Change[]> {
  const rules = await loadRules(db);
  const aliases = await loadAliases(db);
  const names = new Map<string, Name>();
  const successors = new Map<string, string>();
  const changes: Change[] = [];
  const note = (idOf: (name: Name) => string, before?: Name, after?: Name): void => {
    if (!before || !after || idOf(before) === idOf(after)) return;
    names.set(idOf(before), nameOf(after));
    successors.set(idOf(before), idOf(after));
  };
  for (const { id, bytes, outline, environment } of events) {
    const before = resolveEvent({ id, event: parseEvent(bytes, environment) }, rules);
    const after = resolveEvent({ id, event: parseEvent(Buffer.from(outline), environment) }, rules);
    note(jobIdOf, before.job?.name, after.job?.name);
    for (const [index, { dataset }] of before.names.entries()) note(datasetIdOf, dataset, after.names[index]?.dataset);
    const was = processingIn(before).purpose;
    const { purpose } = processingIn(after);
    if (was && purpose && was !== purpose && !aliases.has(was))
      changes.push(aliasChange({ purpose, activityId: activityOfPurpose(was, aliases), means: null }));
  }
  for (const { id, rule, subject } of [...(await selectFindingStates(db)), ...(await selectFindings(db))]) {
    const job = subject.job && names.get(jobIdOf(subject.job));
    const dataset = subject.dataset && names.get(datasetIdOf(subject.dataset));
    if (job || dataset)
      successors.set(id, digest(rule, { ...subject, ...(job && { job }), ...(dataset && { dataset }) }));
  }
  const formerIds: FormerIdRow[] = [
    ...Array.from(successors.keys(), (id) => ({ id, currentId: id, partial: false })),
    ...(await selectPredecessors(db, successors.keys())),
  ];
  for (const [id, own] of groupBy(formerIds, (row) => row.id)) {
    const current = own.map(({ currentId, partial }) => ({
      currentId: successors.get(currentId) ?? currentId,
      partial,
    }));
    changes.push(erasedNameDocuments.change(id, current));
  }
  return changes;
}
