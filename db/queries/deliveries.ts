import { and, desc, eq, getTableColumns } from 'drizzle-orm';
import { inserter, upserter } from '../row-writer';
import { tasks } from '../schema/operation';
import { announcements, deliveries } from '../schema/watch';
import type { Reader, Transaction } from '../store';
import { scheduleTasks } from './tasks';

export type DeliveryRow = typeof deliveries.$inferSelect;
export type AnnouncementRow = typeof announcements.$inferSelect;

const putDeliveries = inserter(deliveries);
export const putAnnouncements = upserter(
  announcements,
  [announcements.channelId, announcements.findingId],
  [announcements.episode, announcements.at],
);

export function selectAnnouncements(db: Reader, channelId: string): Promise<AnnouncementRow[]> {
  return db.orm.select().from(announcements).where(eq(announcements.channelId, channelId));
}

export async function queueDeliveries(tx: Transaction, rows: DeliveryRow[]): Promise<void> {
  await putDeliveries(tx, rows);
  await scheduleTasks(tx, 'delivery', rows);
}

export async function updateDelivery(tx: Transaction, id: string, values: Partial<DeliveryRow>): Promise<void> {
  await tx.orm.update(deliveries).set(values).where(eq(deliveries.id, id));
}

/** The latest thousand, or the one with this id. */
export function selectDeliveries(db: Reader, id?: string): Promise<(DeliveryRow & { dueAt: number | null })[]> {
  return db.orm
    .select({ ...getTableColumns(deliveries), dueAt: tasks.dueAt })
    .from(deliveries)
    .leftJoin(tasks, and(eq(tasks.kind, 'delivery'), eq(tasks.id, deliveries.id)))
    .where(id === undefined ? undefined : eq(deliveries.id, id))
    .orderBy(desc(deliveries.createdAt))
    .limit(1000);
}

export function selectDeliveriesOf(db: Reader, channelId: string): Promise<DeliveryRow[]> {
  return db.orm.select().from(deliveries).where(eq(deliveries.channelId, channelId));
}
