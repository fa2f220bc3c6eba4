import { queueDeliveries, selectDeliveriesOf } from '@/db/queries/deliveries';
import type { Reader, Store } from '@/db/store';
import { groupBy } from '@/lib/base/collections';
import { DAY_MS } from '@/lib/base/time';
import { translators } from '@/lib/language/translate';
import { activityNames } from '@/lib/register/activities/names';
import { isOpen, questionnaireDocuments, urlOf } from '@/lib/register/questionnaires/questionnaire';
import { queued } from './announce';
import { sendEmail } from './email';
import { mailServer } from './mail-server';
import type { Notice } from './notice';

/** In the place of a channel's id. */
export const QUESTIONNAIRES = 'questionnaires';
const REMINDERS = 3;
const PAUSE_MS = 7 * DAY_MS;

/** By questionnaire. */
export async function mailsOf(db: Reader): Promise<Map<string | undefined, { createdAt: number; status: string }[]>> {
  return groupBy(await selectDeliveriesOf(db, QUESTIONNAIRES), ({ notice }) => notice.questionnaireId);
}

/** Queues each link's first mail, and a reminder each week while it has no answer. */
export async function remind(store: Store): Promise<void> {
  if (!(await mailServer(store))) return;
  const due = async (db: Reader): Promise<Parameters<typeof queueDeliveries>[1]> => {
    const waiting = (await questionnaireDocuments.all(db)).filter(
      ({ body }) => body.email && body.answers.length === 0 && isOpen(body),
    );
    if (waiting.length === 0) return [];
    const [mails, names, now] = [await mailsOf(db), await activityNames(db), Date.now()];
    return waiting.flatMap(({ id, body: { activityId, email, language } }) => {
      const sent = mails.get(id) ?? [];
      const activity = names.get(activityId ?? '');
      if (activityId && (!activity || activity.status === 'retired')) return [];
      if (sent.length > REMINDERS || sent.some(({ createdAt }) => now < createdAt + PAUSE_MS)) return [];
      const t = translators[language];
      const title = activity ? t('mail.review', { name: activity.name }) : t('questionnaire.newTitle');
      const notice = {
        title: sent.length > 0 ? t('mail.reminder', { title }) : title,
        to: [email ?? ''],
        more: 0,
        findings: [],
        questionnaireId: id,
      };
      return queued(QUESTIONNAIRES, notice, now);
    });
  };
  if ((await due(store)).length > 0) await store.transaction(async (tx) => queueDeliveries(tx, await due(tx)));
}

/** The link is put in only now, so that the queue holds no secret. False if it has ended meanwhile. */
export async function mailLink(db: Reader, deliveryId: string, notice: Notice): Promise<boolean> {
  const link = await questionnaireDocuments.get(db, notice.questionnaireId ?? '');
  if (!link || !isOpen(link.body)) return false;
  const { language, createdBy: by, expiresOn } = link.body;
  const t = translators[language];
  await sendEmail(
    db,
    deliveryId,
    notice,
    `${t('mail.body', { by, date: t.date(expiresOn) })}\n\n${urlOf(link.id, link.body)}\n`,
  );
  return true;
}
