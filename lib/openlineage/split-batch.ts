import { HttpError } from '@/lib/base/http-error';
import { parseJson, valueStart } from './json';
import { LIMITS } from './limits';
import { BYTE, isSpace, scanValue } from './scan-value';

/** Cuts a JSON array into its elements' own bytes. Parsing and writing them again would change large numbers. */
export function splitBatch(body: Buffer): Buffer[] {
  let at = valueStart(body);
  const next = (): number | undefined => {
    while (isSpace(body[at])) at++;
    return body[at];
  };
  const broken = (): HttpError => new HttpError(400, 'refusal.batch-broken', { position: at });
  if (next() !== BYTE.openList) {
    parseJson(body);
    throw new HttpError(400, 'refusal.batch-not-array');
  }
  at++;
  const events: Buffer[] = [];
  while (next() !== BYTE.closeList) {
    if (events.length > 0) {
      if (next() !== BYTE.comma) throw broken();
      at++;
      next();
    }
    const { end } = scanValue(body, at);
    if (typeof end !== 'number') throw broken();
    if (events.push(body.subarray(at, end)) > LIMITS.requestEvents) {
      throw new HttpError(413, 'refusal.too-many-events', { limit: LIMITS.requestEvents });
    }
    at = end;
  }
  at++;
  if (next() !== undefined) throw broken();
  return events;
}
