import { putAnnouncements, queueDeliveries, selectAnnouncements } from '@/db/queries/deliveries';
import type { Store } from '@/db/store';
import { isActive, listUsers } from '@/lib/auth/users';
import { indexBy, pluck } from '@/lib/base/collections';
import { DAY_MS } from '@/lib/base/time';
import { caseDocuments } from '@/lib/cases/case';
import { type CaseHead, headOf } from '@/lib/cases/read';
import { timeIn } from '@/lib/cases/wording';
import type { Language } from '@/lib/language/languages';
import { translators } from '@/lib/language/translate';
import { queued } from './announce';
import { listChannels } from './channels';
import { mailServer } from './mail-server';
import type { Notice } from './notice';

/** In the place of a channel's id. */
export const DEADLINES = 'deadlines';

/** Others may read a channel, so it says no more than the number and the deadline. */
function noticeAbout(head: CaseHead, to: string[], languages: Language[]): Notice {
  const titles = languages.map((language) => {
    const t = translators[language];
    return t(head.clock === 'overdue' ? 'case.notice.overdue' : 'case.notice.due', {
      number: head.number,
      time: timeIn(head, head.dueAt, t),
    });
  });
  return { title: titles.join(' / '), to, more: 0, findings: [], caseId: head.id };
}

/** Tells the DPOs, those on a case and the channels: a week before its deadline, a day before, and once it has passed. */
export async function warnOfDeadlines(store: Store): Promise<void> {
  const pressing = (await caseDocuments.all(store))
    .map(({ id, body }) => headOf(id, body))
    .filter(({ clock }) => clock === 'near' || clock === 'overdue');
  if (pressing.length === 0) return;
  const users = (await listUsers(store)).filter(isActive);
  const channels = (await listChannels(store)).filter(
    ({ type, to, ownerId }) => !ownerId && (type !== 'email' || to.length > 0),
  );
  const receivers = [...channels, ...((await mailServer(store)) ? [null] : [])];
  await store.transaction(async (tx) => {
    const told = indexBy(await selectAnnouncements(tx, DEADLINES), ({ findingId }) => findingId);
    const now = Date.now();
    for (const head of pressing) {
      const episode = [head.dueAt, head.clock, Date.parse(head.dueAt) - now < DAY_MS].join();
      const people = users.filter(
        ({ id, roles }) => roles.includes('dpo') || [head.responsibleId, ...head.memberIds].includes(id),
      );
      for (const channel of receivers) {
        const findingId = `${head.id} ${channel?.id ?? ''}`;
        if (told.get(findingId)?.episode === episode || (!channel && people.length === 0)) continue;
        const notice = noticeAbout(
          head,
          channel?.to ?? pluck(people, 'email'),
          channel ? [channel.language] : ['de', 'en'],
        );
        await putAnnouncements(tx, [{ channelId: DEADLINES, findingId, episode, at: now }]);
        await queueDeliveries(tx, [queued(channel?.id ?? DEADLINES, notice, now)]);
      }
    }
  });
}
