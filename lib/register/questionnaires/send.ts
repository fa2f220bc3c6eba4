import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { isActive, listUsers } from '@/lib/auth/users';
import { byId, required, sortBy } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { DAY_MS, isoDate, isoTime } from '@/lib/base/time';
import { recordAct } from '@/lib/evidence/audit-events';
import { LANGUAGES, type Language } from '@/lib/language/languages';
import { loadRegister } from '../activities/load-register';
import { activityNames } from '../activities/names';
import { isOpen, questionnaireDocuments, type Stored, storedSchema, urlOf } from './questionnaire';

export const USUAL_DAYS = 30;
const LONGEST_DAYS = 366;

const terms = {
  expiresOn: z.iso.date().nullish().describe(`Its last day. By default in ${USUAL_DAYS} days.`),
  language: z.enum(LANGUAGES).nullish().describe('Of the mails. By default the caller’s.'),
};
export const newQuestionnaireSchema = z.strictObject({
  email: z
    .email({ pattern: z.regexes.unicodeEmail })
    .nullish()
    .describe('Gets the link and reminders, if there is a mail server'),
  ...terms,
});
export const newRoundSchema = z.strictObject({
  name: z.string().trim().min(1).max(200),
  activityIds: z.array(z.string()).min(1).max(5000),
  ...terms,
});

export const questionnaireSchema = storedSchema.omit({ origin: true, ended: true }).extend({
  id: z.string(),
  name: z.string().nullable().describe('The activity’s'),
  url: z.string().describe('It opens without an account'),
  open: z.boolean(),
  status: z.enum(['waiting', 'confirmed', 'changed', 'expired', 'ended']),
});
export type Questionnaire = z.infer<typeof questionnaireSchema>;

function describe(id: string, stored: Stored, name: string | undefined): Questionnaire {
  const { origin, ended, ...rest } = stored;
  const open = isOpen(stored);
  const unanswered = open ? 'waiting' : ended ? 'ended' : 'expired';
  const status =
    rest.answers.length === 0 ? unanswered : rest.answers.some(({ changed }) => changed) ? 'changed' : 'confirmed';
  return { ...rest, id, name: name ?? null, url: urlOf(id, stored), open, status };
}

/** Newest first. */
export async function listQuestionnaires(db: Reader, ids?: string[]): Promise<Questionnaire[]> {
  const names = await activityNames(db);
  const all = (await questionnaireDocuments.all(db, { ids })).map(({ id, body }) =>
    describe(id, body, names.get(body.activityId ?? '')?.name),
  );
  return sortBy(
    all,
    ({ createdAt }) => -Date.parse(createdAt),
    ({ name }) => name ?? '',
  );
}

/** The drafts that came of an answer, and that nobody has submitted or approved since. */
export async function answeredDrafts(db: Reader): Promise<{ id: string; name: string }[]> {
  const answers = (await questionnaireDocuments.all(db)).flatMap(({ body }) =>
    body.answers.filter(({ changed }) => changed),
  );
  const { activityViews } = await loadRegister(db, { ids: [...new Set(answers.map(({ activityId }) => activityId))] });
  const isUnapproved = (id: string, approvedAt: string = '1970'): boolean =>
    answers.some((one) => one.activityId === id && Date.parse(one.at) > Date.parse(approvedAt));
  return activityViews.flatMap(({ activity: { id, name, status, approved } }) =>
    status === 'draft' && isUnapproved(id, approved?.at) ? { id, name } : [],
  );
}

export interface Sender {
  principal: Principal;
  origin: string;
  language: Language;
}

interface Asked extends z.infer<typeof newQuestionnaireSchema> {
  /** Null asks for new activities. */
  activityIds: (string | null)[];
  round?: string;
}

/** In a round, each link goes to its activity's owner, or else to the address in its contact details. */
export function sendQuestionnaires(
  store: Store,
  { principal, origin, language }: Sender,
  asked: Asked,
): Promise<Questionnaire[]> {
  const now = Date.now();
  const expiresOn = asked.expiresOn ?? isoDate(now + USUAL_DAYS * DAY_MS);
  if (expiresOn < isoDate(now)) throw new HttpError(400, 'refusal.past-day');
  if (expiresOn > isoDate(now + LONGEST_DAYS * DAY_MS)) throw new HttpError(400, 'refusal.link-too-long');
  // Its maker could open it, and would see what is hidden from them.
  if (principal.hiddenNamespaces?.length) throw new HttpError(403, 'refusal.veiled');
  return store.transaction(async (tx) => {
    const { activityViews } = await loadRegister(tx, { ids: asked.activityIds.filter((id) => id !== null) });
    const activities = byId(activityViews.map(({ activity }) => activity));
    const users = byId((await listUsers(tx)).filter(isActive));
    const made = [...new Set(asked.activityIds)].map((activityId) => {
      const activity = activityId === null ? undefined : found(activities.get(activityId), 'notFound.activity');
      if (activity?.status === 'retired') throw new HttpError(409, 'refusal.retired');
      const contact = activity?.contact?.split(/[\s,;<>()]+/).find((word) => z.email().safeParse(word).success);
      const email = (asked.round ? (users.get(activity?.ownerId ?? '')?.email ?? contact) : asked.email) ?? null;
      const about = { activityId, email, round: asked.round ?? null, language: asked.language ?? language, expiresOn };
      const stored: Stored = {
        ...about,
        createdAt: isoTime(now),
        createdBy: principal.name,
        origin,
        ended: false,
        answers: [],
      };
      return { id: randomId(), stored, name: activity?.name };
    });
    const changes = made.map(({ id, stored }) => questionnaireDocuments.change(id, stored));
    await recordAct(tx, principal, {
      action: 'questionnaire.send',
      changes,
      detail: { name: asked.round ?? made[0]?.name },
    });
    return made.map(({ id, stored, name }) => describe(id, stored, name));
  });
}

export function endQuestionnaire(store: Store, principal: Principal, id: string): Promise<Questionnaire> {
  return store.transaction(async (tx) => {
    const { body } = found(await questionnaireDocuments.get(tx, id), 'notFound.link');
    await recordAct(tx, principal, {
      action: 'questionnaire.end',
      changes: [questionnaireDocuments.change(id, { ...body, ended: true })],
    });
    return required((await listQuestionnaires(tx, [id]))[0], 'questionnaire');
  });
}
