import type { z } from 'zod';
import { isMessageKey, type Message, message } from '@/lib/language/translate';

const UNWORDED = 'unworded';

/** Parsing with these leaves an issue without a text, unless its schema gave one. */
export const WITHOUT_WORDS = { error: () => UNWORDED, reportInput: true };

/** An issue in the reader's words, in place of the validator's. */
export function explainIssue(issue: z.core.$ZodIssue): Message {
  if (isMessageKey(issue.message)) return { key: issue.message };
  if (issue.message !== UNWORDED) return message('invalid.stated', { cause: issue.message });
  if (issue.code !== 'custom' && (issue.input ?? '') === '') return message('invalid.required');
  switch (issue.code) {
    case 'invalid_type':
      return message('invalid.type', { type: issue.expected });
    case 'too_small':
      return message('invalid.small', { of: issue.origin, limit: Number(issue.minimum) });
    case 'too_big':
      return message('invalid.large', { of: issue.origin, limit: Number(issue.maximum) });
    case 'invalid_format':
      return message('invalid.format', { format: issue.format });
    case 'invalid_value':
      return message('invalid.choice', { allowed: issue.values.join(', ') });
    case 'unrecognized_keys':
      return message('invalid.unknown', { names: issue.keys.join(', ') });
    default:
      return message('invalid.value');
  }
}
