import type { z } from 'zod';
import {
  type Arguments,
  type Message,
  type MessageKey,
  type PlainKey,
  say,
  type Values,
} from '@/lib/language/translate';
import { explainIssue, WITHOUT_WORDS } from './explain-issue';

/** Input that we will not take, with the HTTP status and the cause. Any other error is our own fault. */
export class HttpError<Key extends MessageKey = PlainKey> extends Error {
  readonly status: number;
  readonly reason: Message;

  constructor(status: number, reason: Message);
  constructor(status: number, key: Key, ...values: Arguments<Key>);
  constructor(status: number, cause: MessageKey | Message, values?: unknown) {
    const reason = typeof cause === 'string' ? { key: cause, values: values as Values | undefined } : cause;
    super(say('en', reason));
    this.status = status;
    this.reason = reason;
  }
}

export interface FieldIssue {
  /** Its path in the input, such as `purposes.0.legalBasis`. */
  field: string;
  reason: Message;
}

export class InvalidInput extends HttpError<'refusal.field'> {
  readonly issues: FieldIssue[];

  constructor(issues: FieldIssue[]) {
    const [first] = issues;
    super(400, 'refusal.field', { field: first?.field ?? '', cause: first ? say('en', first.reason) : '' });
    this.issues = issues;
  }
}

export function found<T>(value: T | null | undefined, what: PlainKey): T {
  if (value === null || value === undefined) throw new HttpError(404, what);
  return value;
}

const MOST_ISSUES = 100;

/** Parses input from outside, and names the fields that are wrong. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input, WITHOUT_WORDS);
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, MOST_ISSUES);
  throw new InvalidInput(
    issues.map((issue) => ({ field: issue.path.join('.') || 'body', reason: explainIssue(issue) })),
  );
}
