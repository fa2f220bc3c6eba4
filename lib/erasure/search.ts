import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { unzipSync } from 'fflate';
import { z } from 'zod';
import { selectEventEntries } from '@/db/queries/events';
import { selectExportFile } from '@/db/queries/exports';
import { logSize, selectAuditEvents } from '@/db/queries/log';
import type { Reader } from '@/db/store';
import { pluck } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { type TextMatcher, textMatcher } from '@/lib/base/text-matcher';
import { isReadable } from '@/lib/evidence/documents';
import { eventSchema, getEvents } from '@/lib/evidence/read-events';
import { sentenceOf } from '@/lib/evidence/sentence';
import { describeAuditEvent, trailEntrySchema } from '@/lib/evidence/trail';
import { parseAuditEvent } from '@/lib/evidence/verify-entries';
import { unescaped } from '@/lib/export/documents/notice/markup';
import { ATTACHED, PACK } from '@/lib/export/documents/pack/format';
import { type Export, exportSchema, listExports } from '@/lib/export/exports';
import type { Translator } from '@/lib/language/translate';
import { maskJson } from './mask';

export const searchedSchema = z.string().trim().min(3).max(1000);
export const searchSchema = z.strictObject({ text: searchedSchema });

const auditMatchSchema = trailEntrySchema.extend({
  excerpt: z.string(),
  erasable: z.boolean().describe('False where a setting, such as a mail address, could not be read without the text'),
});

export const matchesSchema = z.object({
  items: z.array(eventSchema.extend({ excerpt: z.string() })),
  more: z.boolean().describe('Erase these, then search again'),
  auditEvents: z
    .array(auditMatchSchema.extend({ sentence: z.string() }))
    .describe('What people stated or did, with every version of a record'),
  exports: z.array(exportSchema),
});
export type Matches = z.infer<typeof matchesSchema>;

const STEP = 200;
const MATCHES = 1000;
const CONTEXT = 50;

function excerptOf(matcher: TextMatcher, text: string): string {
  const [start = 0, end = 0] = matcher.spans(text).next().value ?? [];
  return text.slice(Math.max(0, start - CONTEXT), end + CONTEXT).toWellFormed();
}

/** Reads every event, in steps that let ingest go on. An index of words would be one more copy to erase. */
export async function findEvents(db: Reader, matcher: TextMatcher, most: number): Promise<Map<string, string>> {
  const excerpts = new Map<string, string>();
  for (let after = -1, size = await logSize(db); after < size && excerpts.size < most; after += STEP) {
    for (const { id, bytes } of await selectEventEntries(db, after, after + STEP))
      if (matcher.holds(bytes.toString())) excerpts.set(id, excerptOf(matcher, bytes.toString()));
    await yieldToOthers();
  }
  return excerpts;
}

/** Each with its content as it would be without the text. */
export async function findAuditEvents(
  db: Reader,
  matcher: TextMatcher,
): Promise<(z.infer<typeof auditMatchSchema> & { outline: string })[]> {
  const matches = [];
  for (let before: number | undefined = Number.MAX_SAFE_INTEGER; before !== undefined; await yieldToOthers()) {
    const rows = await selectAuditEvents(db, { holding: [] }, before, STEP);
    for (const row of rows) {
      const outline = maskJson(matcher, row.bytes.toString());
      if (outline === null) continue;
      const erasable = parseAuditEvent(Buffer.from(outline)).changes.every(isReadable);
      matches.push({
        ...describeAuditEvent(db, row),
        excerpt: excerptOf(matcher, row.bytes.toString()),
        erasable,
        outline,
      });
    }
    before = rows.at(-1)?.position;
  }
  return matches;
}

/** A PDF prints nothing that its attached record lacks. */
async function textsOf(bytes: Uint8Array, format: Export['format']): Promise<Uint8Array[]> {
  if (format === 'json') return [bytes];
  if (format === 'html' || format === 'markdown' || format === 'md')
    return [Buffer.from(unescaped(Buffer.from(bytes).toString()))];
  if (format === 'pdf') {
    const { PDF } = await import('@libpdf/core');
    return [(await PDF.load(bytes)).getAttachment(ATTACHED.record) ?? bytes];
  }
  const { [PACK.pdf]: pdf, ...files } = unzipSync(bytes);
  return [...Object.values(files), ...(pdf ? await textsOf(pdf, 'pdf') : [])];
}

export async function findExports(db: Reader, matcher: TextMatcher): Promise<Export[]> {
  const holding = [];
  for (const made of await listExports(db)) {
    const bytes = await selectExportFile(db, made.id);
    const texts = bytes ? await textsOf(bytes, made.format) : [];
    if (texts.some((text) => matcher.holds(Buffer.from(text).toString()))) holding.push(made);
    await yieldToOthers();
  }
  return holding;
}

/** An erasure that stopped at what is hidden would pass for a whole one. */
export function refuseRestricted(db: Reader): void {
  if (db.visibility.hidden.length > 0) throw new HttpError(403, 'refusal.erasure-restricted');
}

export async function findText(db: Reader, text: string, t: Translator): Promise<Matches> {
  refuseRestricted(db);
  const matcher = textMatcher(text);
  const excerpts = await findEvents(db, matcher, MATCHES + 1);
  const events = await getEvents(db, [...excerpts.keys()].slice(0, MATCHES));
  return {
    items: events.map((event) => ({ ...event, excerpt: excerpts.get(event.id) ?? '' })),
    more: excerpts.size > MATCHES,
    auditEvents: (await findAuditEvents(db, matcher)).map(({ outline, ...match }) => ({
      ...match,
      sentence: sentenceOf(match, pluck(match.objects, 'name').join(', '), t),
    })),
    exports: await findExports(db, matcher),
  };
}
