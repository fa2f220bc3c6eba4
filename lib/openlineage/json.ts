import { HttpError } from '@/lib/base/http-error';
import { inMebibytes, LIMITS } from './limits';
import { isSpace, scanValue } from './scan-value';

/** Past a byte order mark and white space. */
export function valueStart(bytes: Buffer): number {
  let at = bytes[0] === 0xef ? 3 : 0;
  while (isSpace(bytes[at])) at++;
  return at;
}

export function jsonText(bytes: Buffer): string {
  return bytes.toString('utf8').replace(/^\uFEFF/, '');
}

export function eventTooLarge(): HttpError {
  return new HttpError(413, 'refusal.event-too-large', { limit: inMebibytes(LIMITS.eventBytes) });
}

export function parseJson(bytes: Buffer): unknown {
  if (bytes.length > LIMITS.eventBytes) throw eventTooLarge();
  if (scanValue(bytes, valueStart(bytes)).deepest > LIMITS.nesting)
    throw new HttpError(400, 'refusal.too-deep', { limit: LIMITS.nesting });
  try {
    return JSON.parse(jsonText(bytes));
  } catch (error) {
    // The parser quotes the text around the fault, which may be a secret.
    const cause = (error as Error).message.replace(/, (\.\.\.)?".*$/s, '');
    throw new HttpError(400, 'refusal.json', { cause });
  }
}
