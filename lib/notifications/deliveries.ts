import { z } from 'zod';
import { type DeliveryRow, queueDeliveries, selectDeliveries, updateDelivery } from '@/db/queries/deliveries';
import { scheduleTasks } from '@/db/queries/tasks';
import type { Reader, Store } from '@/db/store';
import { byId } from '@/lib/base/collections';
import { found } from '@/lib/base/http-error';
import { backoffMs, type Ending, runTask, type Task } from '@/lib/base/tasks';
import { isoTime, isoTimeOrNull } from '@/lib/base/time';
import { translators } from '@/lib/language/translate';
import { queued } from './announce';
import { hookOf, listChannels } from './channels';
import { DEADLINES } from './deadlines';
import { sendEmail } from './email';
import { mailLink, QUESTIONNAIRES } from './questionnaires';
import { postWebhook } from './webhook';

/** With the backoff, a little over two days. */
const ATTEMPTS = 18;

export const deliverySchema = z.object({
  id: z.string(),
  channelId: z.string(),
  title: z.string(),
  to: z.array(z.string()),
  status: z.enum(['queued', 'delivered', 'failed']),
  attempts: z.int(),
  error: z.string().nullable(),
  createdAt: z.string(),
  nextAttemptAt: z.string().nullable(),
});
export type Delivery = z.infer<typeof deliverySchema>;

function describe({ notice, createdAt, dueAt, ...row }: DeliveryRow & { dueAt: number | null }): Delivery {
  const { title, to } = notice;
  return { ...row, title, to, createdAt: isoTime(createdAt), nextAttemptAt: isoTimeOrNull(dueAt) };
}

export async function listDeliveries(db: Reader): Promise<Delivery[]> {
  return (await selectDeliveries(db)).map(describe);
}

async function getDelivery(db: Reader, id: string): Promise<Delivery> {
  return describe(found((await selectDeliveries(db, id))[0], 'notFound.delivery'));
}

export function retryDelivery(store: Store, id: string): Promise<Delivery> {
  return store.transaction(async (tx) => {
    await updateDelivery(tx, id, { status: 'queued', attempts: 0 });
    await scheduleTasks(tx, 'delivery', [{ id }]);
    return getDelivery(tx, id);
  });
}

/** Queues a notice without findings, to see that the channel works. */
export async function testChannel(store: Store, id: string): Promise<Delivery> {
  const { to, language } = found(byId(await listChannels(store)).get(id), 'notFound.channel');
  const row = queued(id, { title: translators[language]('notice.test'), to, more: 0, findings: [] }, Date.now());
  return store.transaction((tx) => queueDeliveries(tx, [row]).then(() => getDelivery(tx, row.id)));
}

export function deliver(store: Store, task: Task): Promise<void> {
  const { id, attempts } = task;
  const ending = (status: Delivery['status'], error: string | null): Ending => ({
    record: (tx) => updateDelivery(tx, id, { status, attempts, error }),
    retryInMs: status === 'queued' ? backoffMs(task) : undefined,
  });
  const send = async (): Promise<Ending> => {
    const { channelId, notice } = found((await selectDeliveries(store, id))[0], 'notFound.delivery');
    if (channelId === QUESTIONNAIRES)
      return (await mailLink(store, id, notice)) ? ending('delivered', null) : ending('failed', 'The link has ended');
    if (channelId === DEADLINES) return sendEmail(store, id, notice).then(() => ending('delivered', null));
    const channel = byId(await listChannels(store)).get(channelId);
    if (!channel) return ending('failed', 'The channel was removed');
    if (channel.type === 'email') await sendEmail(store, id, notice);
    else await postWebhook(await hookOf(store, channel), channel.type === 'slack', id, notice);
    return ending('delivered', null);
  };
  return runTask(store, task, send, ({ message }) =>
    ending(attempts < ATTEMPTS ? 'queued' : 'failed', message.slice(0, 300)),
  );
}
