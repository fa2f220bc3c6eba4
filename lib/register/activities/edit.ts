import { z } from 'zod';
import { type ActivityRow, selectNamesakes } from '@/db/queries/activities';
import { selectUser } from '@/db/queries/auth';
import type { Reader, Store, Transaction } from '@/db/store';
import { authorize, may, type Principal } from '@/lib/auth/permissions';
import { randomId } from '@/lib/base/digest';
import { HttpError, InvalidInput } from '@/lib/base/http-error';
import { isoTime } from '@/lib/base/time';
import { type Actor, type AuditEvent, recordAct } from '@/lib/evidence/audit-events';
import { message } from '@/lib/language/translate';
import { movesJobs, resolveAllAssignments } from '../assignment/resolve';
import { loadCatalogue } from '../catalogues/context';
import { MAIN_ENTITY } from '../catalogues/entity';
import { revivedTerms } from '../catalogues/revive';
import { activityDocuments, entityDocuments } from '../record/documents';
import type { Origin } from '../record/origin';
import { type ActivityRecord, blankRecord, recordSchema } from '../record/record';
import type { Activity } from './activity';
import { firstDraft } from './activity-view';
import type { OpenActivity } from './load-register';
import { openActivity, sortKeyOf } from './load-register';
import { checkVocabularies, revise } from './revise';

export const revisionSchema = z
  .int()
  .min(0)
  .optional()
  .describe('The revision that you read. If another is current, the answer is 409.');
export const readStateSchema = z.strictObject({
  revision: revisionSchema,
  seen: z
    .string()
    .optional()
    .describe('The digest that you read. If new evidence has changed the draft since, the answer is 409.'),
});
export type ReadState = z.infer<typeof readStateSchema>;

export const newActivitySchema = recordSchema.partial().required({ name: true });
export const activityChangeSchema = recordSchema.partial().extend(readStateSchema.shape);

export function declaredBy(actor: Actor, at: number = Date.now()): Origin {
  return { kind: 'declared', by: actor.name, at: isoTime(at) };
}

export function mayDraft(principal: Principal, { ownerId }: Pick<ActivityRecord, 'ownerId'>): boolean {
  return may(principal, 'register:manage') || (may(principal, 'register:draft') && ownerId === principal.id);
}

async function checkReferences(db: Reader, { ownerId, entityId }: Partial<ActivityRecord>): Promise<void> {
  if (ownerId && !(await selectUser(db, 'id', ownerId)))
    throw new HttpError(400, 'refusal.reference', { field: 'ownerId' });
  if (entityId && entityId !== MAIN_ENTITY && !(await entityDocuments.get(db, entityId)))
    throw new HttpError(400, 'refusal.reference', { field: 'entityId' });
}

/** Two of one name are a slip, unless they are two entities' or two roles'. */
export async function refuseNamesake(db: Reader, record: NewActivity, ownId?: string): Promise<void> {
  const { name, entityId, role = 'controller' } = record;
  const isSame = (row: ActivityRow): boolean =>
    row.id !== ownId &&
    row.name.toLowerCase() === name.toLowerCase() &&
    row.entityId === (entityId ?? MAIN_ENTITY) &&
    row.role === role;
  if ((await selectNamesakes(db, sortKeyOf(name))).some(isSame))
    throw new InvalidInput([{ field: 'name', reason: message('invalid.name-taken') }]);
}

type NewActivity = Partial<ActivityRecord> & { name: string };

export async function addActivity(tx: Transaction, actor: Actor, values: NewActivity): Promise<string> {
  await checkReferences(tx, values);
  checkVocabularies(values, blankRecord(''));
  const id = randomId();
  const document = revise(firstDraft(''), values, declaredBy(actor), [], await loadCatalogue(tx));
  await recordAct(tx, actor, { action: 'activity.create', changes: [activityDocuments.change(id, document)] });
  return id;
}

/** An owner's new activity is their own. */
export function createActivity(store: Store, principal: Principal, asked: NewActivity): Promise<Activity> {
  if (asked.ownerId && asked.ownerId !== principal.id) authorize(principal, 'register:manage');
  const values = may(principal, 'register:manage') ? asked : { ...asked, ownerId: principal.id };
  return store.transaction(async (tx) => {
    await refuseNamesake(tx, values);
    return (await openActivity(tx, await addActivity(tx, principal, values))).activity;
  });
}

/** The one way an existing activity changes. `decide` returns the audit event, or null if there is nothing to do. */
export function changeActivity(
  store: Store,
  principal: Principal,
  { id, revision, seen }: ReadState & { id: string },
  decide: (activityView: OpenActivity, tx: Transaction) => Promise<AuditEvent | null> | AuditEvent | null,
  isAllowed: typeof mayDraft = mayDraft,
): Promise<Activity> {
  return store.transaction(async (tx) => {
    const activityView = await openActivity(tx, id);
    if (!isAllowed(principal, activityView.activity)) throw new HttpError(403, 'refusal.not-owner');
    if (activityView.activity.mergingInto) throw new HttpError(409, 'refusal.merging');
    if (revision !== undefined && revision !== activityView.activity.revision) {
      throw new HttpError(409, 'refusal.changed-meanwhile', {
        by: (await activityDocuments.get(tx, id))?.by.name ?? '?',
      });
    }
    if (seen !== undefined && seen !== activityView.activity.digest)
      throw new HttpError(409, 'refusal.evidence-meanwhile');
    const act = await decide(activityView, tx);
    if (!act) return activityView.activity;
    await recordAct(tx, principal, { ...act, changes: [...(act.changes ?? []), ...revivedTerms(activityView)] });
    if (movesJobs(act)) await resolveAllAssignments(tx);
    return (await openActivity(tx, id)).activity;
  });
}

export function editActivity(
  store: Store,
  principal: Principal,
  id: string,
  { revision, seen, ...change }: z.infer<typeof activityChangeSchema>,
): Promise<Activity> {
  return changeActivity(store, principal, { id, revision, seen }, async ({ document, evidence, context }, tx) => {
    if (document.status === 'retired') throw new HttpError(409, 'refusal.retired');
    if (change.ownerId !== undefined && change.ownerId !== document.record.ownerId)
      authorize(principal, 'register:manage');
    await checkReferences(tx, change);
    if (change.name && change.name !== document.record.name)
      await refuseNamesake(tx, { ...document.record, ...change }, id);
    checkVocabularies(change, document.record);
    const revised = revise(document, change, declaredBy(principal), evidence.proposals, context.catalogue);
    return revised === document ? null : { action: 'activity.edit', changes: [activityDocuments.change(id, revised)] };
  });
}
