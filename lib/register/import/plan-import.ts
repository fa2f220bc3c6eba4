import { z } from 'zod';
import type { Reader } from '@/db/store';
import { listUsers, type User } from '@/lib/auth/users';
import { byId, groupBy, sameJson } from '@/lib/base/collections';
import { digest, randomId } from '@/lib/base/digest';
import type { Actor, Change } from '@/lib/evidence/audit-events';
import type { Translator } from '@/lib/language/translate';
import { likeness } from '@/lib/openlineage/near-miss';
import { type ActivityView, firstDraft } from '../activities/activity-view';
import { ART30_ITEMS, missingItems } from '../activities/completeness';
import { declaredBy } from '../activities/edit';
import { assembleRegister } from '../activities/load-register';
import { revise } from '../activities/revise';
import { entityOf } from '../catalogues/context';
import { activityDocuments } from '../record/documents';
import type { Bundle, ImportedActivity } from './bundle';
import { planReferences } from './plan-references';

export const plannedSchema = z.object({
  id: z.string().nullable(),
  name: z.string(),
  place: z.string(),
  outcome: z
    .enum(['create', 'update', 'unchanged', 'kept'])
    .describe('`kept`: it differs from the file, but somebody has worked on it here'),
  purposes: z.array(z.object({ purpose: z.string(), legalBasis: z.string().nullable() })),
  missing: z.array(z.enum(ART30_ITEMS)),
});
export type Planned = z.infer<typeof plannedSchema>;

const nameKey = (name: string): string => likeness(name) || name;
const importKeyOf = ({ record }: ImportedActivity): string =>
  digest(nameKey(record.name), record.reference ?? '', likeness(record.department ?? ''));

/** Each activity in the register answers to one of the file's at most: by id, by an earlier import, or by a name that nothing contradicts. */
function matchAll(imported: ImportedActivity[], activityViews: ActivityView[]): Map<ImportedActivity, ActivityView> {
  const matches = new Map<ImportedActivity, ActivityView>();
  const free = new Set(activityViews);
  const pass = (
    keyOf: (one: ImportedActivity) => unknown,
    heldKey: (held: ActivityView) => unknown,
    fits?: (one: ImportedActivity, held: ActivityView) => boolean,
  ): void => {
    const candidates = groupBy(free, heldKey);
    for (const one of imported) {
      const held = matches.has(one)
        ? undefined
        : candidates
            .get(keyOf(one))
            ?.find((activityView) => free.has(activityView) && (fits?.(one, activityView) ?? true));
      if (held && free.delete(held)) matches.set(one, held);
    }
  };
  pass(
    (one) => one.id,
    ({ activity }) => activity.id,
  );
  pass(importKeyOf, ({ document }) => document.importKey);
  pass(
    ({ record }) => nameKey(record.name),
    ({ activity }) => nameKey(activity.name),
    ({ record }, { activity }) =>
      (['reference', 'department', 'entityId'] as const).every(
        (field) => !record[field] || !activity[field] || record[field] === activity[field],
      ),
  );
  return matches;
}

/** An owner with no account here is kept as a note. */
function withOwner({ record, owner }: ImportedActivity, users: User[], t: Translator): ImportedActivity['record'] {
  if (!owner) return record;
  const named = users.filter(({ name, email }) => name === owner || email === owner.toLowerCase());
  if (named.length === 1) return { ...record, ownerId: named[0]?.id };
  return { ...record, notes: [record.notes, `${t('field.owner')}: ${owner}`].filter(Boolean).join('\n') };
}

export async function planImport(
  db: Reader,
  actor: Actor,
  bundle: Bundle,
  overwrite: boolean,
  t: Translator,
): Promise<{ activities: Planned[]; changes: Change[] }> {
  const { activityViews, context } = await assembleRegister(db);
  const stored = byId(await activityDocuments.all(db));
  const users = await listUsers(db);
  const { changes, catalogue, entityId } = planReferences(bundle, context);
  const matches = matchAll(bundle.activities, activityViews);
  const mergedAway = new Map(
    [...stored.values()]
      .filter(({ body }) => body.mergedInto)
      .flatMap(({ id, body }) => [id, body.importKey].map((key) => [key, body.mergedInto])),
  );
  const declared = declaredBy(actor);
  const taken = new Set(activityViews.map(({ activity }) => activity.id));

  const activities = bundle.activities.map((imported): Planned => {
    const held = matches.get(imported);
    const values = withOwner(imported, users, t);
    const change = { ...values, entityId: values.entityId === undefined ? undefined : entityId(values.entityId) };
    const start = held?.document ?? firstDraft('');
    const document = revise(start, change, declared, [], catalogue);
    const mergedInto = held ? undefined : mergedAway.get(imported.id ?? importKeyOf(imported));
    const untouched = !held || (stored.get(held.activity.id)?.action ?? 'register.import') === 'register.import';
    const writable = !mergedInto && !start.mergingInto && start.status !== 'retired' && (untouched || overwrite);
    const outcome =
      held && sameJson(document.record, start.record) ? 'unchanged' : !writable ? 'kept' : held ? 'update' : 'create';
    const id = held?.activity.id ?? mergedInto ?? (imported.id && !taken.has(imported.id) ? imported.id : randomId());
    taken.add(id);
    if (outcome === 'create' || outcome === 'update')
      changes.push(activityDocuments.change(id, { ...document, importKey: importKeyOf(imported) }));
    const { name, purposes } = document.record;
    const missing = missingItems(document.record, entityOf(document.record, context));
    return {
      id,
      name,
      place: imported.place,
      outcome,
      purposes: (purposes ?? []).map(({ purpose, legalBasis }) => ({ purpose, legalBasis })),
      missing,
    };
  });
  return { activities, changes };
}
