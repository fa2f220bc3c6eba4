import { z } from 'zod';
import { forgetTexts, selectCommitCheckIds } from '@/db/queries/erasure';
import { selectEventBytes } from '@/db/queries/events';
import { selectHistoryAfter } from '@/db/queries/history';
import type { Reader, Store } from '@/db/store';
import { idsOf } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { type TextMatcher, textMatcher } from '@/lib/base/text-matcher';
import type { Actor } from '@/lib/evidence/audit-events';
import { exportSchema, getExport } from '@/lib/export/exports';
import { dropFormerParts } from '@/lib/export/pdf/part-cache';
import { markErased } from '@/lib/export/withdrawal';
import { awaitRebuild } from '@/lib/ingest/rebuild';
import { redactEvent } from '@/lib/openlineage/redact-event';
import { applyErasure, type Erasure, scrub } from './apply';
import { eraseFromCopies } from './copies';
import { keepJournal } from './journal';
import { maskJson, maskText } from './mask';
import { followRenames } from './renames';
import { findAuditEvents, findEvents, findExports, refuseRestricted, searchedSchema } from './search';

export const erasureSchema = z
  .strictObject({
    eventIds: z.array(z.string()).max(1000).default([]),
    auditEvents: z.array(z.int()).optional().describe('Their indexes. By default, all that hold the text.'),
    reason: z.string().trim().min(1).max(5000),
    text: searchedSchema.nullish().describe('Also removed from names, tags and the audit trail. It is not logged.'),
  })
  .refine(({ eventIds, text }) => eventIds.length > 0 || text, { path: ['eventIds'], error: 'invalid.required' });
type Request = z.infer<typeof erasureSchema>;

export const erasedSchema = z.object({
  erased: z.int(),
  auditEvents: z.int(),
  index: z.int().describe('The erasure’s own entry'),
  rebuilding: z.boolean(),
  scrubbed: z.boolean().describe('False while a long read keeps a copy in the journal. The server goes on trying.'),
  exports: z.array(exportSchema).describe('They hold the text. Their links have ended, and they can be withdrawn.'),
  remaining: z.object({ events: z.int(), auditEvents: z.int() }).describe('What still holds the text, up to 1,000'),
  copies: z.array(z.string()).describe('The files in the data folder that were erased from, or deleted'),
});
export type Erased = z.infer<typeof erasedSchema>;

const STEP = 2000;

async function maskHistory(db: Reader, matcher: TextMatcher): Promise<Erasure['history']> {
  const masked = [];
  for (let after: number | undefined = -1; after !== undefined; ) {
    const rows = await selectHistoryAfter(db, after, STEP);
    for (const { position, body } of rows) masked.push({ position, body: body && maskJson(matcher, body) });
    after = rows.at(-1)?.position;
  }
  return masked.filter(({ body }) => body !== null);
}

/** Puts an outline in the place of each event, so that runs, edges and findings stay, and masks the text elsewhere. */
async function eraseIn(
  store: Store,
  actor: Actor,
  { eventIds, auditEvents, reason, text }: Request,
): Promise<Pick<Erased, 'erased' | 'auditEvents' | 'index' | 'rebuilding' | 'exports'>> {
  const matcher = text ? textMatcher(text) : null;
  const exportIds = matcher ? idsOf(await findExports(store, matcher)) : [];
  const result = await store.transaction(async (tx) => {
    const events = (await selectEventBytes(tx, eventIds)).map((event) => {
      const plain = redactEvent(event.bytes);
      const masked = matcher && maskJson(matcher, plain);
      return { ...event, outline: masked ?? plain, renamed: masked !== null };
    });
    if (events.length < new Set(eventIds).size) throw new HttpError(400, 'refusal.reference', { field: 'eventIds' });
    const audited = (matcher ? await findAuditEvents(tx, matcher) : [])
      .filter(({ index, erasable }) => erasable && (auditEvents?.includes(index) ?? true))
      .map(({ index, outline }) => ({ position: index, outline }));
    const renamed = events.filter((event) => event.renamed);
    const renames = renamed.length + audited.length > 0;
    if (matcher) await forgetTexts(tx, matcher.holds, (subject) => maskText(matcher, subject));
    const index = await applyErasure(tx, actor, reason, {
      entries: [...events, ...audited],
      history: matcher && renames ? await maskHistory(tx, matcher) : [],
      commitCheckIds: matcher && renames ? await selectCommitCheckIds(tx, matcher.holds) : [],
      changes: [...(await followRenames(tx, renamed)), ...(await markErased(tx, exportIds))],
      renames,
    });
    return { index, erased: events.length, auditEvents: audited.length };
  });
  const exports = await Promise.all(exportIds.map((id) => getExport(store, id)));
  return { ...result, exports, rebuilding: await awaitRebuild(store) };
}

export async function erase(store: Store, actor: Actor, request: Request): Promise<Erased> {
  refuseRestricted(store);
  const matcher = request.text ? textMatcher(request.text) : null;
  if (matcher?.holds(request.reason)) throw new HttpError(400, 'refusal.reason-repeats');
  const result = await eraseIn(store, actor, request);
  await keepJournal(store, matcher);
  await dropFormerParts(store);
  const copies = await eraseFromCopies(async (copy) => {
    const holding = matcher ? await findEvents(copy, matcher, Number.POSITIVE_INFINITY) : new Map();
    const eventIds = idsOf(await selectEventBytes(copy, [...request.eventIds, ...holding.keys()]));
    await eraseIn(copy, actor, { ...request, eventIds, auditEvents: undefined });
  });
  const remaining = {
    events: matcher ? Math.min(1000, (await findEvents(store, matcher, 1000)).size) : 0,
    auditEvents: matcher ? (await findAuditEvents(store, matcher)).length : 0,
  };
  return { ...result, copies, remaining, scrubbed: await scrub(store, 20) };
}
