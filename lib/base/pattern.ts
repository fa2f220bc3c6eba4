import { z } from 'zod';

export const patternSchema = z
  .string()
  .trim()
  .min(1)
  .max(1000)
  .describe('`*` stands for anything; case does not count');

/** Whether `text` fits `pattern`, where `*` stands for anything and case does not count. No regular expression: both are untrusted. */
export function fitsPattern(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.toLowerCase().split('*');
  const subject = text.toLowerCase();
  const last = rest.pop();
  if (last === undefined) return subject === first;
  if (!subject.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    at = subject.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return subject.length - last.length >= at && subject.endsWith(last);
}
