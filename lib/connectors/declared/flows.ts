import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { pluck } from '@/lib/base/collections';
import { found, HttpError } from '@/lib/base/http-error';
import { splitName } from '@/lib/emit/compose';
import type { Actor, Change } from '@/lib/evidence/audit-events';
import { isHidden } from '@/lib/lineage/visibility';
import { withoutDates } from '@/lib/openlineage/fold-series';
import { assembleRegister } from '@/lib/register/activities/load-register';
import { activityOfPurpose, loadAliases } from '@/lib/register/assignment/policy';
import { statedBy } from '@/lib/register/catalogues/context';
import { activityDocuments } from '@/lib/register/record/documents';
import { carryOut, declarationDocuments, describe, idOf, type Plan } from './apply';
import { type Declared, type DeclaredFlow, flowSchema } from './schema';

/** The scope of flows that were entered in the app. */
export const FORM_SCOPE = 'form';

const optional = z.string().nullable();

export const declaredFlowSchema = z.object({
  id: z.string(),
  scope: z.string(),
  name: z.string(),
  from: z.array(z.string()),
  to: z.array(z.string()),
  purpose: optional,
  legalBasis: optional,
  recipient: optional,
  columns: z.record(z.string(), z.array(z.string())).optional(),
  properties: z.record(z.string(), z.string()).optional(),
  by: z.string(),
  at: z.string(),
});

export const flowRequestSchema = flowSchema.safeExtend({
  replace: z.boolean().default(true).describe('With false, a name that is in use is refused'),
});

export async function listFlows(db: Reader): Promise<z.infer<typeof declaredFlowSchema>[]> {
  return (await declarationDocuments.all(db)).flatMap(({ id, body, ...revision }) => {
    if (body.kind !== 'flow') return [];
    const { purpose = null, legalBasis = null, recipient = null, ...flow } = body.value;
    if (isHidden(db, ...[...flow.from, ...flow.to].map(splitName))) return [];
    return { id, scope: body.scope, ...flow, purpose, legalBasis, recipient, ...statedBy(revision) };
  });
}

/** Names that differ only in a date are one job, so the later flow takes the earlier one's place. */
async function namesakesOf(db: Reader, { name }: DeclaredFlow): Promise<DeclaredFlow[]> {
  return pluck(await declarationDocuments.all(db), 'body')
    .flatMap((held) => (held.kind === 'flow' && held.scope === FORM_SCOPE ? held.value : []))
    .filter((held) => withoutDates(held.name) === withoutDates(name));
}

/** A draft that nobody has edited exists only through its purpose. Written down, it outlasts the flow. */
async function keptDrafts(db: Reader, purposes: string[]): Promise<Change[]> {
  const aliases = await loadAliases(db);
  const ids = purposes.map((purpose) => activityOfPurpose(purpose, aliases));
  return (await assembleRegister(db, { ids })).activityViews
    .filter(({ activity }) => activity.revision === 0)
    .map(({ activity, document }) => activityDocuments.change(activity.id, document));
}

export function declareFlow(
  store: Store,
  actor: Actor,
  { replace, ...value }: z.infer<typeof flowRequestSchema>,
): Promise<Plan> {
  return store.transaction(async (tx) => {
    const replaced = await namesakesOf(tx, value);
    if (replaced[0] && !replace) throw new HttpError(409, 'refusal.flow-name-taken', { name: replaced[0].name });
    const after: Declared = { scope: FORM_SCOPE, kind: 'flow', value, datasets: [] };
    const alteration = { before: (await declarationDocuments.get(tx, idOf(after)))?.body, after };
    const givenUp = pluck(replaced, 'purpose').filter((purpose) => purpose !== value.purpose);
    await carryOut(tx, actor, [alteration], await keptDrafts(tx, givenUp));
    return { changes: [describe(alteration)] };
  });
}

function restate(store: Store, actor: Actor, id: string, holds: boolean): Promise<Plan> {
  return store.transaction(async (tx) => {
    const before = found(await declarationDocuments.get(tx, id), 'notFound.entry').body;
    const alteration = { before, after: holds ? before : undefined };
    await carryOut(tx, actor, [alteration]);
    return { changes: [describe(alteration)] };
  });
}

export const confirmFlow = (store: Store, actor: Actor, id: string): Promise<Plan> => restate(store, actor, id, true);
export const withdrawFlow = (store: Store, actor: Actor, id: string): Promise<Plan> => restate(store, actor, id, false);
