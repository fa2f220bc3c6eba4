import { Refusal } from '@/lib/base/refusal';
import { inMebibytes, LIMITS } from './limits';

export const BYTE = {
  quote: 34,
  backslash: 92,
  newline: 10,
  comma: 44,
  colon: 58,
  openList: 91,
  closeList: 93,
  open: 123,
  close: 125,
} as const;

const FACETS = Buffer.from('"facets"');

/**
 * Where the `facets` objects of the job, the run and the datasets lie, unless empty. It also checks the limits, on the
 * bytes, before a parser spends memory on them.
 */
export function facetRanges(bytes: Buffer): [start: number, end: number][] {
  if (bytes.length > LIMITS.eventBytes) throw eventTooLarge();
  const { quote, backslash, open, openList, close, closeList } = BYTE;
  const { length } = bytes;
  const ranges: [number, number][] = [];
  let depth = 0;
  let lastText = 0;
  let start = 0;
  let startDepth = -1;
  for (let at = 0; at < length; at++) {
    const byte = bytes[at];
    if (byte === quote) {
      lastText = at;
      for (at++; at < length; at++) {
        const inner = bytes[at];
        if (inner === quote) break;
        if (inner === backslash) at++;
      }
    } else if (byte === open || byte === openList) {
      if (
        startDepth < 0 &&
        depth <= 3 &&
        byte === open &&
        FACETS.every((one, index) => bytes[lastText + index] === one) &&
        followsColon(bytes, at)
      ) {
        start = at;
        startDepth = depth;
      }
      if (++depth > LIMITS.nesting) throw new Refusal(400, 'refusal.too-deep', { limit: LIMITS.nesting });
    } else if ((byte === close || byte === closeList) && --depth === startDepth) {
      if (startDepth > 0 && at > start + 1) ranges.push([start, at + 1]);
      startDepth = -1;
    }
  }
  return ranges;
}

function followsColon(bytes: Buffer, at: number): boolean {
  let before = at - 1;
  while ((bytes[before] ?? 33) <= 32) before--;
  return bytes[before] === BYTE.colon;
}

export function jsonText(bytes: Buffer): string {
  return bytes.toString('utf8').replace(/^\uFEFF/, '');
}

export function eventTooLarge(): Refusal {
  return new Refusal(413, 'refusal.event-too-large', { limit: inMebibytes(LIMITS.eventBytes) });
}

export function parseJson(bytes: Buffer): unknown {
  facetRanges(bytes);
  try {
    return JSON.parse(jsonText(bytes));
  } catch (error) {
    // The parser quotes the text around the fault, which may be a secret.
    const cause = (error as Error).message.replace(/, (\.\.\.)?".*$/s, '');
    throw new Refusal(400, 'refusal.json', { cause });
  }
}
