import { and, asc, desc, eq, lte } from 'drizzle-orm';
import { upserter } from '../row-writer';
import { announcements, deliveries } from '../schema/watch';
import type { Reader } from '../store';

export type DeliveryRow = typeof deliveries.$inferSelect;
export type AnnouncementRow = typeof announcements.$inferSelect;

export const putDeliveries = upserter(
  deliveries,
  [deliveries.id],
  [deliveries.status, deliveries.attempts, deliveries.error, deliveries.dueAt],
);
export const putAnnouncements = upserter(
  announcements,
  [announcements.channelId, announcements.findingId],
  [announcements.episode, announcements.at],
);

export function selectAnnouncements(db: Reader, channelId: string): Promise<AnnouncementRow[]> {
  return db.orm.select().from(announcements).where(eq(announcements.channelId, channelId));
}

export function selectDueDeliveries(db: Reader, now: number): Promise<DeliveryRow[]> {
  return db.orm
    .select()
    .from(deliveries)
    .where(and(eq(deliveries.status, 'queued'), lte(deliveries.dueAt, now)))
    .orderBy(asc(deliveries.dueAt))
    .limit(50);
}

/** The latest thousand, or the one with this id. */
export function selectDeliveries(db: Reader, id?: string): Promise<DeliveryRow[]> {
  return db.orm
    .select()
    .from(deliveries)
    .where(id === undefined ? undefined : eq(deliveries.id, id))
    .orderBy(desc(deliveries.createdAt))
    .limit(1000);
}
