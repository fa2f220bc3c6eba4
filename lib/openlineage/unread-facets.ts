import { randomUUID } from 'node:crypto';
import { sha256 } from '../base/digest';
import { boundedMemo } from '../base/memo';
import type { Warning } from './event';
import { parseJson } from './json';
import type { Scan } from './scan-value';

// Most of an event repeats the job's last run byte for byte. So each `facets` object is cut out before the event is
// parsed, and is parsed and read only if these very bytes are new for their owner.

export type Readings = ReturnType<typeof boundedMemo<unknown>>;

/** For ingest and rebuild alone: it holds some 35 MB at 2,000 jobs, and each thread and bundle would fill its own. */
export const recurringReadings: Readings = boundedMemo(2 ** 24);

export interface UnreadFacets {
  /** The event, with a stand-in for each `facets` object. */
  raw: unknown;
  /** The facets that a stand-in stands for. Any other value comes back as it is. */
  open(facets: unknown): unknown;
  /** Events that describe `owner` alike share one result, and with it all that is worked out from it. */
  readOnce<T>(owner: unknown[], facets: unknown, warnings: Warning[], read: (facets: unknown) => T): T;
  /** An equal value that an earlier reading holds, or else this one. */
  share<T extends object | string>(value: T): T;
}

function cut(bytes: Buffer, scan: Scan, readings: Readings | undefined): UnreadFacets & { unchecked: Set<Buffer> } {
  // No sender can know the stand-ins beforehand, so none can write one.
  const [mark, parts] = [randomUUID(), [] as Buffer[]];
  let [text, from] = ['', 0];
  for (const [start, end] of scan.facets) {
    text += `${bytes.toString('utf8', from, start)}"${mark}${parts.push(bytes.subarray(start, end)) - 1}"`;
    from = end;
  }
  const unchecked = new Set(parts);
  const take = (facets: unknown): Buffer | undefined => {
    const part =
      typeof facets === 'string' && facets.startsWith(mark) ? parts[Number(facets.slice(mark.length))] : undefined;
    if (part) unchecked.delete(part);
    return part;
  };
  const open = (facets: unknown): unknown => {
    const part = take(facets);
    return part ? JSON.parse(part.toString()) : facets;
  };
  return {
    raw: JSON.parse((text + bytes.toString('utf8', from)).replace(/^\uFEFF/, '')),
    unchecked,
    open,
    readOnce<T>(owner: unknown[], facets: unknown, warnings: Warning[], read: (facets: unknown) => T): T {
      if (!readings) return read(open(facets));
      const part = take(facets);
      const key = part ? JSON.stringify(owner) + sha256(part) : JSON.stringify([owner, facets]);
      const [known, before] = [readings.get(key), warnings.length];
      if (known) return known as T;
      const value = read(open(facets));
      if (warnings.length === before) readings.set(key, value, Math.max(key.length, part?.length ?? 0));
      return value;
    },
    share<T extends object | string>(value: T): T {
      if (!readings) return value;
      const key = sha256(JSON.stringify(value));
      const known = readings.get(key);
      if (known === undefined) readings.set(key, value, key.length);
      return (known ?? value) as T;
    },
  };
}

/** Refuses exactly what `parseJson` refuses. */
export function withUnreadFacets<T>(
  bytes: Buffer,
  scan: Scan,
  readings: Readings | undefined,
  read: (event: UnreadFacets) => T,
): T {
  try {
    const event = cut(bytes, scan, readings);
    const value = read(event);
    for (const part of event.unchecked) JSON.parse(part.toString());
    return value;
  } catch (error) {
    // Broken JSON comes before any other fault, and its position is that in the event as sent.
    parseJson(bytes);
    throw error;
  }
}
