import { createHmac } from 'node:crypto';
import { derivedKey } from '@/lib/base/secrets';
import type { TextMatcher } from '@/lib/base/text-matcher';

/** No digits and no hex, which the naming rules would fold as a date or a run's id. */
const LETTERS = 'ghjkmnpqrstvwxyz';
const LENGTH = 10;

/** Ids, hashes, times and the program's own words hold a text only by chance. */
const TECHNICAL =
  /^(id|\w+Ids?|runKey|causes|events|outlines|history|checks|sha256|digest|hash|pem|fingerprint|at|eventTime|eventType|firstSeen|lastSeen|mergedInto|action|actor|kind|rule|status|severity)$/;

/** Under these, the keys are names that a sender chose. */
const NAMED_BY_SENDER = /^(fields|facets|inputFacets|outputFacets|columns|tags|properties)$/;

/**
 * What stands in the place of an erased text. Its letters go by the text and their case by its spelling, so names that
 * differed still do, and those that a system or a pattern took for one still are.
 */
function placeholder({ key }: TextMatcher, spelling: string): string {
  const keyed = (text: string): Buffer => createHmac('sha256', derivedKey('erased')).update(text).digest();
  const cases = keyed(`spelling ${spelling}`);
  const letters = Array.from(keyed(key).subarray(0, LENGTH), (byte, index) => {
    const letter = LETTERS.charAt(byte % LETTERS.length);
    return cases.readUInt8(index) % 2 ? letter.toUpperCase() : letter;
  });
  return `[erased-${letters.join('')}]`;
}

export function maskText(matcher: TextMatcher, text: string): string {
  if (!matcher.holds(text)) return text;
  let masked = '';
  let at = 0;
  for (const [start, end] of matcher.spans(text)) {
    masked += text.slice(at, start) + placeholder(matcher, text.slice(start, end));
    at = end;
  }
  return masked + text.slice(at);
}

function masked(matcher: TextMatcher, value: unknown, holder: string): unknown {
  if (typeof value === 'string') return maskText(matcher, value);
  if (Array.isArray(value)) return value.map((item) => masked(matcher, item, ''));
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, part]) => {
    const isName = NAMED_BY_SENDER.test(holder) || !/^\w+$/.test(key);
    return [isName ? maskText(matcher, key) : key, !isName && TECHNICAL.test(key) ? part : masked(matcher, part, key)];
  });
  return Object.fromEntries(entries);
}

/** The JSON without the text, or null if nothing in it had to go. */
export function maskJson(matcher: TextMatcher, json: string): string | null {
  if (!matcher.holds(json)) return null;
  const value = JSON.parse(json);
  const result = JSON.stringify(masked(matcher, value, ''));
  return result === JSON.stringify(value) ? null : result;
}
