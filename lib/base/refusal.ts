import type { z } from 'zod';
import { type Message, type MessageKey, say, type Values } from '@/lib/language/translate';

/** Input that we will not take, with the HTTP status and the cause. Any other error is our own fault. */
export class Refusal extends Error {
  readonly status: number;
  readonly reason: Message;

  constructor(status: number, key: MessageKey, values?: Values) {
    super(say('en', { key, values }));
    this.status = status;
    this.reason = { key, values };
  }
}

export function found<T>(value: T | null | undefined, what: MessageKey): T {
  if (value === null || value === undefined) throw new Refusal(404, what);
  return value;
}

/** Parses input from outside, and names the first field that is wrong. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown, errors?: z.core.$ZodErrorMap): T {
  const result = schema.safeParse(input, { error: errors });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new Refusal(400, 'refusal.field', { field: issue?.path.join('.') || 'body', cause: issue?.message ?? '' });
}
