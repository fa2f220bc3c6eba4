import { z } from 'zod';
import { HttpError } from '@/lib/base/http-error';
import { type Arguments, type Message, type MessageKey, message, type Translator } from '@/lib/language/translate';

export interface Check {
  /** `open`: not a fault, but not established either. */
  result: 'holds' | 'open' | 'fails';
  message: Message;
}

export const reportSchema = z.object({
  verified: z.boolean(),
  checks: z.array(z.object({ result: z.enum(['holds', 'open', 'fails']), code: z.string(), text: z.string() })),
});
export type Report = z.infer<typeof reportSchema>;

export const check = <Key extends MessageKey>(result: Check['result'], key: Key, ...values: Arguments<Key>): Check => ({
  result,
  message: message(key, ...values),
});

/** Runs checks until one throws a HttpError, which becomes the last of them. */
export async function gather(work: (checks: Check[]) => Promise<unknown>): Promise<Check[]> {
  const checks: Check[] = [];
  await work(checks).catch((error) =>
    error instanceof HttpError ? checks.push({ result: 'fails', message: error.reason }) : Promise.reject(error),
  );
  return checks;
}

export function reportOf(checks: Check[], t: Translator): Report {
  return {
    verified: checks.every(({ result }) => result !== 'fails'),
    checks: checks.map((one) => ({ result: one.result, code: one.message.key, text: t.say(one.message) })),
  };
}
