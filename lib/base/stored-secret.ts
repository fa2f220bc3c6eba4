import { z } from 'zod';
import type { Reader } from '@/db/store';
import { message } from '@/lib/language/translate';
import { InvalidInput } from './http-error';
import { readSecret } from './secrets';

export const storedSecretSchema = z
  .enum(['keep', 'delete'])
  .nullish()
  .describe('What becomes of the stored credential if no new one is given. A move to another host needs an answer.');

interface Change {
  secret: string | null | undefined;
  storedSecret: z.infer<typeof storedSecretSchema>;
  /** The hosts that it was given for and would go to now. */
  from: string | undefined;
  to: string;
}

/** The credential after a change of settings. The stored one is neither dropped nor sent to another host unasked. */
export async function secretAfter(
  db: Reader,
  name: string,
  { secret, storedSecret, from, to }: Change,
): Promise<string | undefined> {
  if (secret || storedSecret === 'delete' || from === undefined) return secret || undefined;
  const stored = await readSecret(db, name);
  if (stored && from !== to && !storedSecret)
    throw new InvalidInput([{ field: 'storedSecret', reason: message('refusal.secret-moves', { from, to }) }]);
  return stored;
}
