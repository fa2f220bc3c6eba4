import { z } from 'zod';
import type { Reader, Store, Transaction } from '@/db/store';
import { HttpError } from '@/lib/base/http-error';
import { isoTime } from '@/lib/base/time';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import type { Translator } from '@/lib/language/translate';
import { addActivity } from '../activities/edit';
import { loadRegister, openActivity } from '../activities/load-register';
import { listEntities, loadCatalogue } from '../catalogues/context';
import { revivedTerms } from '../catalogues/revive';
import { optional, TEXT } from '../record/fields';
import { blankRecord } from '../record/record';
import { questionnaireDocuments, questionnaireFor, storedSchema } from './questionnaire';
import { changeFrom, type Questions, questionsFor } from './questions';
import { type Review, reviewed, reviewSchema, withComment } from './review';

const MOST_ANSWERS = 50;

export const answerSchema = reviewSchema.extend({
  token: z.string().max(200),
  by: z
    .string()
    .max(200)
    .nullish()
    .pipe(optional(TEXT).schema as z.ZodType<string | null, string | null | undefined>)
    .optional()
    .describe('Who answers'),
});
export const answeredSchema = z.object({ changed: z.boolean(), reviewOn: z.string().nullable() });

export interface OpenQuestionnaire {
  organisation: string | null;
  isNew: boolean;
  questions: Questions;
}

/** All that a link shows. Null if it no longer works. */
export async function openQuestionnaire(db: Reader, token: string, t: Translator): Promise<OpenQuestionnaire | null> {
  const link = await questionnaireFor(db, token);
  if (!link) return null;
  const { activityViews, context } = await loadRegister(db, { ids: link.activityId ? [link.activityId] : [] });
  const [view] = activityViews;
  if (link.activityId && (!view || view.activity.status === 'retired' || view.activity.mergingInto)) return null;
  return {
    organisation: (view?.entity ?? (await listEntities(db))[0])?.name ?? null,
    isNew: !view,
    questions: questionsFor(view?.document.record ?? blankRecord(''), view, context.catalogue, t),
  };
}

async function addFromAnswers(
  tx: Transaction,
  actor: Actor,
  { answers = {}, comment }: Review,
  t: Translator,
): Promise<string> {
  const { name } = answers;
  if (!name) throw new HttpError(400, 'refusal.missing', { field: 'answers.name' });
  const change = changeFrom(answers, blankRecord(name), undefined, await loadCatalogue(tx), t);
  return addActivity(tx, actor, { ...change, name, notes: withComment(null, comment, actor) });
}

/** Anybody can type a name, so the log adds that it came through a link, and for whom that was made. */
export function answerQuestionnaire(
  store: Store,
  { token, by, ...review }: z.infer<typeof answerSchema>,
  t: Translator,
): Promise<z.infer<typeof answeredSchema>> {
  return store.transaction(async (tx) => {
    const link = await questionnaireFor(tx, token);
    if (!link || link.answers.length >= MOST_ANSWERS) throw new HttpError(403, 'questionnaire.closed');
    const through = link.email ? `Link: ${link.email}` : 'Link';
    const actor = { id: `link-${link.id}`, name: by ? `${by} (${through})` : through };
    const view = link.activityId ? await openActivity(tx, link.activityId) : null;
    const act = view && reviewed(view, actor, review, t);
    const activityId = view?.activity.id ?? (await addFromAnswers(tx, actor, review, t));
    const changed = act?.action !== 'activity.confirm';
    const answers = [...link.answers, { by: actor.name, at: isoTime(Date.now()), activityId, changed }];
    const noted = questionnaireDocuments.change(link.id, storedSchema.parse({ ...link, answers }));
    const changes = [...(act?.changes ?? []), ...(view ? revivedTerms(view) : []), noted];
    await recordAct(tx, actor, { action: act?.action ?? 'questionnaire.answer', changes });
    return { changed, reviewOn: view && (await openActivity(tx, activityId)).activity.reviewOn };
  });
}
