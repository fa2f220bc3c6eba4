import type { DeliveryRow } from '@/db/queries/deliveries';
import { putAnnouncements, queueDeliveries, selectAnnouncements } from '@/db/queries/deliveries';
import type { Store } from '@/db/store';
import { listUsers } from '@/lib/auth/users';
import { byId, groupBy, indexBy, isPresent, pluck } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { DAY_MS } from '@/lib/base/time';
import type { Finding } from '@/lib/findings/finding';
import { findFindings } from '@/lib/findings/findings';
import { SEVERITIES } from '@/lib/findings/severity';
import { translators } from '@/lib/language/translate';
import { activityNames } from '@/lib/register/activities/names';
import type { Channel } from './channels';
import { listChannels } from './channels';
import type { Notice } from './notice';
import { noticeOf } from './notice';

const PAUSE_MS: Record<Channel['cadence'], number> = { instant: 0, daily: DAY_MS, weekly: 7 * DAY_MS };

/** More failures of an open finding are not announced. Opening again after a decision, or a gap's return, is. */
const episodeOf = ({ kind, decision, lastSeen }: Finding): string =>
  `${decision?.at} ${kind === 'control' ? '' : lastSeen}`;

export function queued(channelId: string, notice: Notice, now: number): DeliveryRow {
  return { id: randomId(), channelId, notice, status: 'queued', attempts: 0, error: null, createdAt: now };
}

/** Queues a notice for each channel that has open findings it was not told of, and whose pause is over. */
export async function announce(store: Store): Promise<void> {
  const channels = await listChannels(store);
  if (channels.length === 0) return;
  const activities = await activityNames(store);
  const users = byId((await listUsers(store)).filter((user) => !user.disabled));
  const peopleOf = ({ assignee, activityId }: Finding): string[] =>
    [assignee?.id, activities.get(activityId ?? '')?.ownerId].filter(isPresent);

  for (const [language, own] of groupBy(channels, (channel) => channel.language)) {
    const open = await findFindings(store, { status: ['open'] }, translators[language]);
    for (const { id, type, to, cadence, minSeverity, ownerId, createdAt } of own) {
      const personal = type === 'email' && to.length === 0;
      const addressOf = (finding: Finding): string =>
        personal ? (peopleOf(finding).flatMap((one) => users.get(one)?.email ?? [])[0] ?? '') : '';
      const wanted = open.filter(
        (one) =>
          SEVERITIES.indexOf(one.severity) >= SEVERITIES.indexOf(minSeverity) &&
          (!ownerId || peopleOf(one).includes(ownerId)) &&
          (!personal || addressOf(one)),
      );
      await store.transaction(async (tx) => {
        const told = indexBy(await selectAnnouncements(tx, id), (one) => one.findingId);
        const now = Date.now();
        const last = [...told.values()].reduce((latest, { at }) => Math.max(latest, at), Date.parse(createdAt));
        if (now < last + PAUSE_MS[cadence]) return;
        const changes = wanted
          .map((finding) => ({ finding, episode: episodeOf(finding) + addressOf(finding) }))
          .filter(({ finding, episode }) => told.get(finding.id)?.episode !== episode);
        const rows = changes.map(({ finding, episode }) => ({
          channelId: id,
          findingId: finding.id,
          episode,
          at: now,
        }));
        await putAnnouncements(tx, rows);
        const letters = groupBy(pluck(changes, 'finding'), addressOf);
        const deliveries = Array.from(letters, ([address, findings]) =>
          queued(id, noticeOf(findings, personal ? [address] : to, translators[language]), now),
        );
        await queueDeliveries(tx, deliveries);
      });
    }
  }
}
