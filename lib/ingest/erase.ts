import { setTimeout as sleep, setImmediate as yieldToOthers } from 'node:timers/promises';
import { z } from 'zod';
import { forgetName, forgetNotes } from '@/db/queries/erasure';
import type { StoredEvent } from '@/db/queries/events';
import { renameEvents, selectEventBytes, selectEventEntries } from '@/db/queries/events';
import { readValue, writeValue } from '@/db/queries/installation';
import { eraseEntries, logSize, selectEntries } from '@/db/queries/log';
import type { Reader, Store, Transaction } from '@/db/store';
import { idsOf, indexBy, pluck, required } from '@/lib/base/collections';
import { sha256 } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import type { Actor } from '@/lib/evidence/audit-events';
import { recordAct } from '@/lib/evidence/audit-events';
import { eventRow } from '@/lib/evidence/keep-events';
import { contentHash } from '@/lib/evidence/log';
import { eventSchema, getEvents } from '@/lib/evidence/read-events';
import { dropFormerParts } from '@/lib/export/pdf/part-cache';
import { parseEvent } from '@/lib/openlineage/parse-event';
import { redactEvent, textFinder, textOfEvent } from '@/lib/openlineage/redact-event';
import { startRebuild } from './rebuild';

const searched = z.string().trim().min(3).max(1000);
export const searchSchema = z.strictObject({ text: searched });
export const matchesSchema = z.object({
  items: z.array(eventSchema.extend({ excerpt: z.string() })),
  more: z.boolean().describe('Erase these, then search again'),
});
export type Matches = z.infer<typeof matchesSchema>;

export const erasureSchema = z.strictObject({
  eventIds: z.array(z.string()).min(1).max(1000),
  reason: z.string().trim().min(1).max(5000),
  text: searched.nullish().describe('Also removed from names and tags. It is not logged.'),
});
export const erasedSchema = z.object({
  erased: z.int(),
  index: z.int().describe('The erasure’s own entry'),
  rebuilding: z.boolean(),
  scrubbed: z.boolean().describe('False while a long read keeps a copy in the journal. The server goes on trying.'),
});

const SCAN_STEP = 200;
const MATCHES = 1000;
const CONTEXT = 50;

/** Reads every event, in steps that let ingest go on. An index of words would be one more copy to erase. */
export async function findEvents(db: Reader, text: string): Promise<Matches> {
  const [finder, size, excerpts] = [textFinder(text), await logSize(db), new Map<string, string>()];
  for (let after = -1; after < size && excerpts.size <= MATCHES; after += SCAN_STEP) {
    for (const { id, bytes } of await selectEventEntries(db, after, after + SCAN_STEP)) {
      const content = textOfEvent(bytes);
      const at = content.search(finder);
      if (at >= 0)
        excerpts.set(id, content.slice(Math.max(0, at - CONTEXT), at + text.length + CONTEXT).toWellFormed());
    }
    await yieldToOthers();
  }
  const events = await getEvents(db, [...excerpts.keys()].slice(0, MATCHES));
  return {
    items: events.map((event) => ({ ...event, excerpt: excerpts.get(event.id) ?? '' })),
    more: excerpts.size > MATCHES,
  };
}

/** Puts each event's outline in its place, so that runs, edges and findings stay. Returns the audit event's position. */
export async function eraseIn(
  tx: Transaction,
  actor: Actor,
  events: StoredEvent[],
  reason: string,
  text: string | null,
): Promise<{ index: number; rebuilding: boolean }> {
  const entries = indexBy(await selectEntries(tx, pluck(events, 'position')), (entry) => entry.position);
  const outlined = events.map((event) => ({ ...event, ...redactEvent(event.bytes, text) }));
  const outlines = Object.fromEntries(outlined.map(({ position, outline }) => [position, sha256(outline)]));
  const index = await recordAct(tx, actor, {
    action: 'events.erase',
    detail: { reason, events: idsOf(events), outlines },
  });
  await eraseEntries(
    tx,
    outlined.map(({ position, outline, bytes }) => {
      const { erasure, salt } = required(entries.get(position), 'entry');
      return { position, outline, actPosition: index, content: erasure?.content ?? contentHash(salt, bytes) };
    }),
  );
  await forgetNotes(tx, idsOf(events), text);
  await writeValue(tx, 'scrub', String(index));

  const renamed = outlined.filter((one) => one.renamed);
  await renameEvents(
    tx,
    renamed.map(({ id, position, outline, environment }) =>
      eventRow({ id, event: parseEvent(outline, environment) }, position),
    ),
  );
  if (renamed.length > 0) await startRebuild(tx);
  if (renamed.length > 0 && text !== null) await forgetName(tx, text, index);
  return { index, rebuilding: renamed.length > 0 };
}

/** Clears the journal of what was erased. True once nothing is left to clear. */
export async function scrub(store: Store): Promise<boolean> {
  const pending = await readValue(store, 'scrub');
  if (!pending) return true;
  if (!(await store.scrub())) return false;
  await store.transaction(
    async (tx) => (await readValue(tx, 'scrub')) === pending && writeValue(tx, 'scrub', undefined),
  );
  return true;
}

export async function eraseEvents(
  store: Store,
  actor: Actor,
  { eventIds, reason, text = null }: z.infer<typeof erasureSchema>,
): Promise<z.infer<typeof erasedSchema>> {
  if (text && textFinder(text).test(reason)) throw new HttpError(400, 'refusal.reason-repeats');
  const result = await store.transaction(async (tx) => {
    const events = await selectEventBytes(tx, eventIds);
    if (events.length < new Set(eventIds).size) throw new HttpError(400, 'refusal.reference', { field: 'eventIds' });
    return { ...(await eraseIn(tx, actor, events, reason, text)), erased: events.length };
  });
  await dropFormerParts(store);
  for (let tries = 0; tries < 20; tries++) {
    if (await scrub(store)) return { ...result, scrubbed: true };
    await sleep(100);
  }
  return { ...result, scrubbed: false };
}
