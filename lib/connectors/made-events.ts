import { deleteUnreadRows, putUnreadRows, type UnreadRow } from '@/db/queries/unread-rows';
import type { Store } from '@/db/store';
import { digest, sha256 } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import { giveWay } from '@/lib/ingest/import-events';
import { ingest } from '@/lib/ingest/ingest';
import { shortened } from '@/lib/ingest/sources';
import { type Message, say } from '@/lib/language/translate';
import { withoutSecretsIn } from '@/lib/openlineage/secrets';
import { storable } from '@/lib/openlineage/text';

/** From, and up to but without. */
export interface Stretch {
  from: number;
  to: number;
}

/** What one statement, row or message gave. It has both events and a fault if it could be read in part. */
export interface Reading {
  /** Names it to a person, and tells it from all others of its source. */
  place: string;
  events: (string | Buffer)[];
  fault?: Message;
  /** What to keep if it is refused. */
  content?: Buffer;
}

export interface Counts {
  stored: number;
  duplicates: number;
  /** Rows that were understood and say nothing about data. */
  leftOut: number;
  refusals: string[];
}

const STEP = 250;

/** The reading of one item, or why there is none. */
export function readingOf(place: string, read: () => Omit<Reading, 'place'>): Reading {
  try {
    return { place, ...read() };
  } catch (error) {
    return { place, events: [], fault: faultOf(error as Error) };
  }
}

export const faultOf = (error: Error): Message =>
  error instanceof HttpError ? error.reason : { key: 'unread.other', values: { cause: error.message } };

/**
 * Takes a connector's events in by the one ingest path, under the connector's name. What could not be read is noted
 * with its cause, and the note goes once it could. Both are on disk when this resolves.
 */
export async function takeIn(store: Store, sourceId: string, readings: Reading[], stretch?: Stretch): Promise<Counts> {
  const sender = { id: sourceId, namespaces: null };
  const counts: Counts = { stored: 0, duplicates: 0, leftOut: 0, refusals: [] };
  for (let start = 0; start < readings.length; start += STEP) {
    const batch = readings.slice(start, start + STEP);
    const outcomes = await ingest(
      store,
      batch.flatMap(({ events }) => events.map((event) => ({ sender, content: Buffer.from(event) }))),
    );
    const read: string[] = [];
    const unread: UnreadRow[] = [];
    for (const { place, events, fault, content = null } of batch) {
      let cause = fault;
      for (const outcome of outcomes.splice(0, events.length)) {
        if (outcome instanceof HttpError) cause = outcome.reason;
        else counts[outcome.duplicate ? 'duplicates' : 'stored']++;
      }
      const id = digest(sourceId, place);
      if (!cause) {
        if (events.length === 0) counts.leftOut++;
        read.push(id);
        continue;
      }
      counts.refusals.push(`${place}: ${say('en', cause)}`);
      unread.push({
        id,
        sourceId,
        place: storable(place).slice(0, 300).toWellFormed(),
        cause: shortened({ key: cause.key, values: withoutSecretsIn(cause.values) }),
        stretchFrom: stretch?.from ?? null,
        stretchTo: stretch?.to ?? null,
        content,
        again: false,
        at: Date.now(),
      });
    }
    await store.transaction((tx) => deleteUnreadRows(tx, read).then(() => putUnreadRows(tx, unread)));
    await giveWay();
  }
  return counts;
}

/** The same UUID for the same identity, so that reading a row again gives the same run. */
export function runIdFor(...identity: unknown[]): string {
  return sha256(JSON.stringify(identity)).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}
