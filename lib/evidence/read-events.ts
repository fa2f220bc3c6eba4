import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { z } from 'zod';
import type { StoredEvent } from '@/db/queries/events';
import {
  type EventFilter,
  pageOfEvents,
  type ReceivedEventRow,
  selectEventBytes,
  selectEventEntries,
  selectEvents,
} from '@/db/queries/events';
import { logSize } from '@/db/queries/log';
import type { Reader } from '@/db/store';
import { sortBy } from '@/lib/base/collections';
import { found, HttpError } from '@/lib/base/http-error';
import { keysetPage, numericCursor, type Page, type PageQuery } from '@/lib/base/page';
import { isoTime } from '@/lib/base/time';
import { asReceived } from '@/lib/openlineage/as-received';
import type { LineageEvent } from '@/lib/openlineage/event';
import { canonicalRunId, nameSchema, nameWithoutSecrets } from '@/lib/openlineage/naming';
import { parseEvent } from '@/lib/openlineage/parse-event';

export const eventSchema = z.object({
  id: z.string(),
  index: z.int(),
  eventType: z.string().nullable(),
  eventTime: z.string(),
  receivedAt: z.string(),
  job: nameSchema.nullable(),
  runId: z.string().nullable(),
  erased: z.boolean().describe('Only its outline is left'),
});
export type EventSummary = z.infer<typeof eventSchema>;

const EXPORT_STEP = 64;

function summarise(row: ReceivedEventRow): EventSummary {
  return {
    id: row.id,
    index: row.position,
    eventType: row.eventType,
    eventTime: isoTime(row.eventTime),
    receivedAt: isoTime(row.receivedAt),
    job:
      row.jobNamespace === null || row.jobName === null
        ? null
        : nameWithoutSecrets({
            namespace: row.jobNamespace,
            name: row.jobName,
            environment: row.environment ?? undefined,
          }),
    runId: row.runId,
    erased: row.erasedBy !== null,
  };
}

export function listEvents(
  db: Reader,
  { limit, cursor, runId, ...rest }: EventFilter & PageQuery & { runId?: string },
): Promise<Page<EventSummary>> {
  const filter = runId ? { runIds: [canonicalRunId(runId)] } : rest;
  return keysetPage(
    limit,
    (rows) => pageOfEvents(db, filter, numericCursor(cursor) ?? -1, rows),
    (row) => row.position,
    (rows) => rows.map(summarise),
  );
}

export async function getEvents(db: Reader, ids: string[]): Promise<EventSummary[]> {
  return sortBy(await selectEvents(db, ids), (row) => row.position).map(summarise);
}

export async function getEvent(db: Reader, id: string): Promise<EventSummary> {
  return found((await getEvents(db, [id]))[0], 'notFound.event');
}

export async function storedEvent(db: Reader, id: string): Promise<StoredEvent> {
  return found((await selectEventBytes(db, [id]))[0], 'notFound.event');
}

export async function rawEvent(db: Reader, id: string): Promise<Buffer> {
  const { bytes, erased } = await storedEvent(db, id);
  if (erased) throw new HttpError(410, 'refusal.erased');
  return bytes;
}

export function parseStored({ bytes, environment, receivedAt }: StoredEvent): LineageEvent {
  return asReceived(parseEvent(bytes, environment), receivedAt);
}

/** Parses the events with these ids. Free text is read from here and never projected, so that erasing an event erases it. */
export async function readEvents(db: Reader, ids: Iterable<string>): Promise<Map<string, LineageEvent>> {
  return new Map((await selectEventBytes(db, new Set(ids))).map((event) => [event.id, parseStored(event)]));
}

/** In valid JSON a raw line break is only ever white space, so a space can take its place. */
function asLine(bytes: Buffer): Buffer {
  const text = bytes
    .toString('latin1')
    .replace(/^\xef\xbb\xbf/, '')
    .trim();
  return Buffer.from(`${text.replace(/[\r\n]/g, ' ')}\n`, 'latin1');
}

/** Every event of one environment that the log held at the call, as NDJSON. */
export async function* exportEvents(db: Reader, environment: string | null): AsyncGenerator<Buffer> {
  const last = (await logSize(db)) - 1;
  for (let after = -1; after < last; after += EXPORT_STEP) {
    const entries = (await selectEventEntries(db, after, Math.min(after + EXPORT_STEP, last))).filter(
      (one) => one.environment === environment,
    );
    if (entries.length > 0) yield Buffer.concat(entries.map(({ bytes }) => asLine(bytes)));
    await yieldToOthers();
  }
}
