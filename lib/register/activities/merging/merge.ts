import { z } from 'zod';
import type { Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { isPresent } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import type { Translator } from '@/lib/language/translate';
import { assessmentDocuments } from '../../assessments/assessment';
import { type ActivityDocument, activityDocuments, mergeDocuments, type Statement } from '../../record/documents';
import type { Origin } from '../../record/origin';
import { SINGLE_FIELDS } from '../../record/record';
import { withValue } from '../../record/stated';
import type { Activity } from '../activity';
import { changeActivity, declaredBy, readStateSchema } from '../edit';
import { type OpenActivity, openActivity } from '../load-register';
import { backToApproved, nextDraft } from '../revise';
import { leadsOf, redirect } from './leads';
import { checkMergeable, conflictsInWords, otherSchema } from './preview';
import { union } from './union';

export const mergeSchema = readStateSchema.extend({
  ...otherSchema.shape,
  otherSeen: z.string().optional().describe('The other’s digest. If it has changed since, the answer is 409.'),
  take: z
    .array(z.enum(SINGLE_FIELDS))
    .optional()
    .describe('The conflicts in which the other’s value stands. The value that does not goes into the notes.'),
});
type MergeRequest = z.infer<typeof mergeSchema>;

function merged(own: OpenActivity, other: OpenActivity, take: string[], declared: Origin, t: Translator): Statement {
  let both = union(own.document, other.document);
  const kept: string[] = [];
  for (const { field, label, ...values } of conflictsInWords(own, other, t)) {
    const taken = take.includes(field);
    if (taken) both = withValue(both, field, other.document.record[field], other.document.origins[field]);
    kept.push(`${label}: ${taken ? values.own : values.other}`);
  }
  if (kept.length === 0) return both;
  const note = [t('merge.note', { own: own.activity.name, other: other.activity.name }), ...kept].join('\n');
  return withValue(both, 'notes', [both.record.notes, note].filter(isPresent).join('\n\n'), declared);
}

/** What becomes of the activity taken in. Its draft lives on in the merged one. */
function takenIn({ document, approved }: OpenActivity, into: Activity): ActivityDocument {
  if (!approved) return { ...document, status: 'retired', remark: `→ ${into.name}`, mergedInto: into.id };
  if (document.status === 'retired') return { ...document, mergingInto: into.id };
  return { ...backToApproved(document, approved.body), remark: null, mergingInto: into.id };
}

/** Takes all that another activity says, and its jobs, into this one's next draft. Approved versions stay in force. */
export function mergeActivities(
  store: Store,
  principal: Principal,
  id: string,
  { otherId, otherSeen, take = [], ...read }: MergeRequest,
  t: Translator,
): Promise<Activity> {
  return changeActivity(store, principal, { id, ...read }, async (own, tx) => {
    const other = await openActivity(tx, otherId);
    checkMergeable(own, other);
    const { name, digest, approved, merges } = other.activity;
    if (otherSeen !== undefined && otherSeen !== digest) throw new HttpError(409, 'refusal.merge-meanwhile', { name });
    // An assessment is about its own activity, and a draft that is taken in has no page left to show it.
    if (!approved && (await assessmentDocuments.get(tx, otherId)))
      throw new HttpError(409, 'refusal.merge-assessed', { name });
    const after = merged(own, other, take, declaredBy(principal), t);
    const inForce = [
      ...(approved && other.activity.status !== 'retired' ? [{ id: otherId, version: approved.version }] : []),
      ...merges.flatMap((earlier) => earlier.inForce),
    ];
    const draft = { ...nextDraft(own.document), ...after };
    const leads = await leadsOf(tx, other.activity);
    return {
      action: 'activity.merge',
      changes: [
        activityDocuments.change(id, { ...draft, merges: [...draft.merges, { id: otherId, name, inForce }] }),
        activityDocuments.change(otherId, takenIn(other, own.activity)),
        mergeDocuments.change(otherId, { before: own.document, after, other: other.document, ...leads }),
        ...(await redirect(tx, leads, otherId, id)),
      ],
    };
  });
}
