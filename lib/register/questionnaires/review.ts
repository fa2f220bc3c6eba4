import { DateTime, Duration } from 'luxon';
import { z } from 'zod';
import type { Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { sameJson } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import type { Actor, AuditEvent } from '@/lib/evidence/audit-events';
import type { Translator } from '@/lib/language/translate';
import type { Activity } from '../activities/activity';
import { changeActivity, declaredBy } from '../activities/edit';
import type { OpenActivity } from '../activities/load-register';
import { checkVocabularies, nextDraft, revise } from '../activities/revise';
import { withProposals } from '../evidence/differences';
import { activityDocuments } from '../record/documents';
import { optional, PARAGRAPH } from '../record/fields';
import { withValue } from '../record/stated';
import { answersSchema, changeFrom, questionsFor } from './questions';

const USUAL_INTERVAL = 'P1Y';

export const reviewSchema = z.strictObject({
  answers: answersSchema.optional().describe('Left out, all that the form showed is still correct'),
  comment: optional(PARAGRAPH).schema.optional(),
  seen: z
    .string()
    .optional()
    .describe('The digest of the questions. If the activity has changed since, the answer is 409.'),
});
export type Review = z.infer<typeof reviewSchema>;

export function withComment(notes: string | null, comment: string | null | undefined, { name }: Actor): string | null {
  return comment ? [notes, `${name}: ${comment}`].filter(Boolean).join('\n') : notes;
}

/** Somebody has gone through the activity. What they changed, and what the pipelines added, goes into the next draft. */
export function reviewed(
  view: OpenActivity,
  actor: Actor,
  { answers = {}, comment, seen }: Review,
  t: Translator,
): AuditEvent {
  const { activity, document, evidence, context } = view;
  const { catalogue } = context;
  if (activity.status === 'retired') throw new HttpError(409, 'refusal.retired');
  if (activity.mergingInto) throw new HttpError(409, 'refusal.merging');
  const questions = questionsFor(document.record, view, catalogue, t);
  if (seen !== undefined && seen !== questions.digest) throw new HttpError(409, 'refusal.questions-meanwhile');
  const asked = questions.lists
    .filter(({ items }) => items?.some(({ reported }) => reported))
    .map(({ question }): string => question);
  const shown = withProposals(
    document,
    activity.differences.filter(({ section }) => asked.includes(section)),
  );
  const change = changeFrom(answers, shown.record, view, catalogue, t);
  checkVocabularies(change, shown.record);
  const declared = declaredBy(actor);
  const notes = withComment(document.record.notes, comment, actor);
  const revised = revise(shown, { ...change, notes }, declared, evidence.proposals, catalogue);
  const isChanged = !sameJson([revised.record, revised.setAside], [document.record, document.setAside]);
  const reviewOn = DateTime.utc()
    .plus(Duration.fromISO(document.record.reviewInterval ?? USUAL_INTERVAL))
    .toISODate();
  // A remark alone does not take back a submission.
  const isRemark = sameJson(
    [{ ...revised.record, notes }, revised.setAside],
    [{ ...document.record, notes }, document.setAside],
  );
  const next =
    isRemark && document.status === 'submitted'
      ? { ...document, record: revised.record, origins: revised.origins }
      : nextDraft(revised);
  const moved = withValue(isChanged ? next : document, 'reviewOn', reviewOn, declared);
  return {
    action: isChanged ? 'activity.answer' : 'activity.confirm',
    changes: [activityDocuments.change(activity.id, { ...moved, confirmed: { reviewOn, origin: declared } })],
  };
}

/** The same form, for an owner who is signed in. */
export function reviewActivity(
  store: Store,
  principal: Principal,
  id: string,
  review: Review,
  t: Translator,
): Promise<Activity> {
  return changeActivity(store, principal, { id }, (view) => reviewed(view, principal, review, t));
}
