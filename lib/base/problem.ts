import { STATUS_CODES } from 'node:http';
import { isStorageFault } from '@/db/engine';
import type { Language } from '@/lib/language/languages';
import { say } from '@/lib/language/translate';
import { logFault } from './log';
import { Refusal } from './refusal';

/** An HTTP answer that belongs to no framework. */
export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export function jsonAnswer(status: number, body: unknown, headers: Record<string, string> = {}): Answer {
  return {
    status,
    headers: { 'content-type': 'application/json', 'cache-control': 'no-store', ...headers },
    body: JSON.stringify(body),
  };
}

/** RFC 9457 problem details. A fault of our own is logged, and its text stays in the log. */
export function problemAnswer(error: unknown, language: Language = 'en'): Answer {
  if (!(error instanceof Refusal)) logFault('answering a request', error);
  const { status, reason } =
    error instanceof Refusal
      ? error
      : isStorageFault(error)
        ? new Refusal(503, 'refusal.storage')
        : new Refusal(500, 'refusal.fault');
  return jsonAnswer(
    status,
    { type: 'about:blank', title: STATUS_CODES[status], status, detail: say(language, reason), code: reason.key },
    {
      'content-type': 'application/problem+json',
      ...(status === 401 && { 'www-authenticate': 'Bearer' }),
      ...(status === 503 && { 'retry-after': '2' }),
    },
  );
}
