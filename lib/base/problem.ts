import { STATUS_CODES } from 'node:http';
import { isStorageFault } from '@/db/engine';
import type { Language } from '@/lib/language/languages';
import { message, say } from '@/lib/language/translate';
import { type FieldIssue, HttpError, InvalidInput } from './http-error';
import { logFault } from './log';

/** An HTTP answer that belongs to no framework. */
export interface PlainResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export function jsonResponse(status: number, body: unknown, headers: Record<string, string> = {}): PlainResponse {
  return {
    status,
    headers: { 'content-type': 'application/json', 'cache-control': 'no-store', ...headers },
    body: JSON.stringify(body),
  };
}

const NAMED = /^([a-z][A-Za-z]*): /;

function issuesOf(refusal: HttpError): FieldIssue[] {
  if (refusal instanceof InvalidInput) return refusal.issues;
  const { key, values } = refusal.reason;
  // A message that is about one field begins with its name.
  const field = String(values?.field ?? NAMED.exec(refusal.message)?.[1] ?? '');
  if (!field) return [];
  if (key === 'refusal.missing') return [{ field, reason: message('invalid.required') }];
  return [{ field, reason: key === 'refusal.reference' ? message('invalid.reference') : refusal.reason }];
}

/** RFC 9457 problem details. A fault of our own is logged, and its text stays in the log. */
export function problemResponse(error: unknown, language: Language = 'en'): PlainResponse {
  if (!(error instanceof HttpError)) {
    logFault('answering a request', error);
    return problemResponse(
      isStorageFault(error) ? new HttpError(503, 'refusal.storage') : new HttpError(500, 'refusal.fault'),
      language,
    );
  }
  const { status, reason } = error;
  const errors = issuesOf(error).map((issue) => ({
    field: issue.field,
    detail: say(language, issue.reason).replace(`${issue.field}: `, ''),
  }));
  const detail = error instanceof InvalidInput ? `${errors[0]?.field}: ${errors[0]?.detail}` : say(language, reason);
  return jsonResponse(
    status,
    {
      type: 'about:blank',
      title: STATUS_CODES[status],
      status,
      detail,
      code: reason.key,
      ...(errors.length > 0 && { errors }),
    },
    {
      'content-type': 'application/problem+json',
      ...(status === 401 && { 'www-authenticate': 'Bearer' }),
      ...(status === 405 && { allow: String(reason.values?.allowed) }),
      ...(status === 503 && { 'retry-after': '2' }),
    },
  );
}
