import { z } from 'zod';
import type { DeliveryRow } from '@/db/queries/deliveries';
import { putDeliveries, selectDeliveries, selectDueDeliveries } from '@/db/queries/deliveries';
import type { Reader, Store } from '@/db/store';
import { byId } from '@/lib/base/collections';
import { found } from '@/lib/base/refusal';
import { backoffMs, isoTime } from '@/lib/base/time';
import { translators } from '@/lib/language/translate';
import { queued } from './announce';
import { hookOf, listChannels } from './channels';
import { sendEmail } from './email';
import type { Notice } from './notice';
import { postWebhook } from './webhook';

/** With the backoff, a little over two days. */
const ATTEMPTS = 18;
const LEASE_MS = 60_000;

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

function describe({ notice, createdAt, dueAt, ...row }: DeliveryRow): Delivery {
  const { title, to } = notice as Notice;
  return {
    ...row,
    title,
    to,
    createdAt: isoTime(createdAt),
    nextAttemptAt: row.status === 'queued' ? isoTime(dueAt) : null,
  };
}

export async function listDeliveries(db: Reader): Promise<Delivery[]> {
  return (await selectDeliveries(db)).map(describe);
}

async function put(store: Store, row: DeliveryRow): Promise<Delivery> {
  await store.transaction((tx) => putDeliveries(tx, [row]));
  return describe(row);
}

export async function retryDelivery(store: Store, id: string): Promise<Delivery> {
  return put(store, {
    ...found((await selectDeliveries(store, id))[0], 'notFound.delivery'),
    status: 'queued',
    attempts: 0,
    dueAt: Date.now(),
  });
}

/** Queues a notice without findings, to see that the channel works. */
export async function testChannel(store: Store, id: string): Promise<Delivery> {
  const { to, language } = found(byId(await listChannels(store)).get(id), 'notFound.channel');
  return put(store, queued(id, { title: translators[language]('notice.test'), to, more: 0, findings: [] }, Date.now()));
}

/** The deliveries that are due. The lease frees one whose server was killed, so each arrives at least once. */
export async function claimDeliveries(store: Store): Promise<DeliveryRow[]> {
  if ((await selectDueDeliveries(store, Date.now())).length === 0) return [];
  return store.transaction(async (tx) => {
    const claimed = (await selectDueDeliveries(tx, Date.now())).map((row) => ({
      ...row,
      attempts: row.attempts + 1,
      dueAt: Date.now() + LEASE_MS,
    }));
    await putDeliveries(tx, claimed);
    return claimed;
  });
}

export async function deliver(store: Store, row: DeliveryRow): Promise<Delivery> {
  const channel = byId(await listChannels(store)).get(row.channelId);
  if (!channel) return put(store, { ...row, status: 'failed', error: 'The channel was removed' });
  try {
    if (channel.type === 'email') await sendEmail(store, row.id, row.notice as Notice);
    else await postWebhook(await hookOf(store, channel), channel.type === 'slack', row.id, row.notice as Notice);
  } catch (error) {
    const status = row.attempts < ATTEMPTS ? 'queued' : 'failed';
    return put(store, {
      ...row,
      status,
      error: (error as Error).message.slice(0, 300),
      dueAt: Date.now() + backoffMs(row.attempts),
    });
  }
  return put(store, { ...row, status: 'delivered', error: null });
}
