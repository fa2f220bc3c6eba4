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

/** Checked on the bytes, before a parser spends memory on them. */
function nestsTooDeep(bytes: Buffer): boolean {
  let depth = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === BYTE.quote) {
      for (at++; at < bytes.length && bytes[at] !== BYTE.quote; at++) if (bytes[at] === BYTE.backslash) at++;
    } else if (byte === BYTE.open || byte === BYTE.openList) {
      if (++depth > LIMITS.nesting) return true;
    } else if (byte === BYTE.close || byte === BYTE.closeList) depth--;
  }
  return false;
}

export function jsonText(bytes: Buffer): string {
  return bytes.toString('utf8').replace(/^\uFEFF/, '');
}

export function eventTooLarge(): Refusal {
  return new Refusal(413, 'refusal.event-too-large', { limit: inMebibytes(LIMITS.eventBytes) });
}

export function parseJson(bytes: Buffer): unknown {
  if (bytes.length > LIMITS.eventBytes) throw eventTooLarge();
  if (nestsTooDeep(bytes)) throw new Refusal(400, 'refusal.too-deep', { limit: LIMITS.nesting });
  try {
    return JSON.parse(jsonText(bytes));
  } catch (error) {
    // The parser quotes the text around the fault, which may be a secret.
    const cause = (error as Error).message.replace(/, (\.\.\.)?".*$/s, '');
    throw new Refusal(400, 'refusal.json', { cause });
  }
}
