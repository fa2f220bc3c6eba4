import { z } from 'zod';
import { selectEventEntries } from '@/db/queries/events';
import { readValue, writeValue } from '@/db/queries/installation';
import { logSize } from '@/db/queries/log';
import { forgetContentsBefore } from '@/db/queries/unread-rows';
import type { Reader, Store } from '@/db/store';
import { DAY_MS, isoDate } from '@/lib/base/time';
import type { Actor } from '@/lib/evidence/audit-events';
import { recordAct, SYSTEM } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { redactEvent } from '@/lib/openlineage/redact-event';
import { SOLE } from '@/lib/register/record/documents';
import { applyErasure } from './apply';

export const retentionSchema = z.strictObject({
  days: z.coerce
    .number()
    .int()
    .min(1)
    .max(36_500)
    .nullable()
    .describe('Events older than this are erased. Null keeps them for ever.'),
});
type Retention = z.infer<typeof retentionSchema>;

const retentionDocuments = collection('event-retention', retentionSchema);
const STEP = 500;

export async function eventRetention(db: Reader): Promise<Retention> {
  return (await retentionDocuments.get(db, SOLE))?.body ?? { days: null };
}

export async function setRetention(store: Store, actor: Actor, retention: Retention): Promise<Retention> {
  await store.transaction((tx) =>
    recordAct(tx, actor, { action: 'events.retention', changes: [retentionDocuments.change(SOLE, retention)] }),
  );
  return retention;
}

/** Erases the next old events. It passes through the log once a day, and follows its end meanwhile. True if more may wait. */
export async function applyRetention(store: Store): Promise<boolean> {
  const { days } = await eventRetention(store);
  if (days === null) return false;
  const before = Date.parse(isoDate(Date.now())) - days * DAY_MS;
  const [pass, done] = ((await readValue(store, 'retention')) ?? '').split(' ').map(Number);
  const after = pass === before ? (done ?? -1) : -1;
  const through = Math.min(after + STEP, (await logSize(store)) - 1);
  if (through <= after) return false;
  await store.transaction(async (tx) => {
    const old = await selectEventEntries(tx, after, through, before);
    const entries = old.map(({ position, bytes }) => ({ position, outline: redactEvent(bytes) }));
    if (old.length > 0) await applyErasure(tx, SYSTEM, `> ${days} d`, { entries });
    if (pass !== before) await forgetContentsBefore(tx, before);
    await writeValue(tx, 'retention', `${before} ${through}`);
  });
  return true;
}
