import { z } from 'zod';
import { selectLiveIoSets } from '@/db/queries/io-sets';
import type { Reader, Store } from '@/db/store';
import { byId, groupBy, isPresent, required, sortedSet } from '@/lib/base/collections';
import { found, HttpError } from '@/lib/base/http-error';
import { type Actor, type Change, recordAct } from '@/lib/evidence/audit-events';
import { purposeId } from '@/lib/lineage/identity';
import { pendingMerges } from '../activities/merging/pending';
import { activityDocuments, aliasDocuments, type PurposeAlias } from '../record/documents';
import { anchored } from './destination';
import { activityOfPurpose, loadAliases } from './policy';
import { resolveAllAssignments } from './resolve';

const purposeText = z.string().trim().min(1).max(5000);

export const aliasSchema = z.strictObject({
  purpose: purposeText.describe('As emitters send it'),
  activityId: z.string(),
  means: purposeText.nullable().default(null).describe('The wording for the record. Null keeps the one sent.'),
});

export const purposeSchema = aliasSchema.extend({ id: z.string(), aliased: z.boolean(), jobs: z.int() });
export type ListedPurpose = z.infer<typeof purposeSchema>;

export function aliasChange(alias: PurposeAlias): Change {
  return aliasDocuments.change(purposeId(alias.purpose), alias);
}

/** Every purpose that was reported or has an alias, and where it leads. */
export async function listPurposes(db: Reader): Promise<ListedPurpose[]> {
  const aliases = await loadAliases(db);
  const reported = groupBy(await selectLiveIoSets(db), (one) => one.purpose);
  return sortedSet([...reported.keys(), ...aliases.keys()].filter(isPresent)).map((purpose) => ({
    id: purposeId(purpose),
    purpose,
    activityId: activityOfPurpose(purpose, aliases),
    means: aliases.get(purpose)?.means ?? null,
    aliased: aliases.has(purpose),
    jobs: new Set(reported.get(purpose)?.map((one) => one.jobId)).size,
  }));
}

export function setAlias(store: Store, actor: Actor, alias: PurposeAlias): Promise<ListedPurpose> {
  return store.transaction(async (tx) => {
    const changes = [...(await anchored(tx, alias.activityId)), aliasChange(alias)];
    await recordAct(tx, actor, { action: 'alias.set', changes });
    await resolveAllAssignments(tx);
    return required(byId(await listPurposes(tx)).get(purposeId(alias.purpose)), 'purpose');
  });
}

/** The purpose makes an activity of its own again, even if that one had been merged away. */
export function removeAlias(store: Store, actor: Actor, id: string): Promise<PurposeAlias> {
  return store.transaction(async (tx) => {
    const alias = found(await aliasDocuments.get(tx, id), 'notFound.alias').body;
    const own = (await activityDocuments.get(tx, id))?.body;
    if (byId(await pendingMerges(tx)).has(id)) throw new HttpError(409, 'refusal.merging');
    const revived = own?.mergedInto
      ? [activityDocuments.change(id, { ...own, status: 'draft', remark: null, mergedInto: null })]
      : [];
    await recordAct(tx, actor, { action: 'alias.remove', changes: [aliasDocuments.change(id, null), ...revived] });
    await resolveAllAssignments(tx);
    return alias;
  });
}
