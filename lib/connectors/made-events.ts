import type { Store } from '@/db/store';
import { sha256 } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import { giveWay } from '@/lib/ingest/import-events';
import { ingest } from '@/lib/ingest/ingest';

export interface Counts {
  stored: number;
  duplicates: number;
  refusals: string[];
}

const STEP = 250;

/** Takes a connector's events in by the one ingest path, under the connector's name. */
export async function ingestMade(store: Pick<Store, 'transaction'>, source: string, events: string[]): Promise<Counts> {
  const sender = { id: source, namespaces: null };
  const counts: Counts = { stored: 0, duplicates: 0, refusals: [] };
  for (let at = 0; at < events.length; at += STEP) {
    const batch = events.slice(at, at + STEP).map((event) => ({ sender, content: Buffer.from(event) }));
    for (const outcome of await ingest(store, batch)) {
      if (outcome instanceof HttpError) counts.refusals.push(outcome.message);
      else counts[outcome.duplicate ? 'duplicates' : 'stored']++;
    }
    await giveWay();
  }
  return counts;
}

/** The same UUID for the same identity, so that reading a row again gives the same run. */
export function runIdFor(...identity: unknown[]): string {
  return sha256(JSON.stringify(identity)).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}
