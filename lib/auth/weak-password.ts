import { oneAtATime } from '@/db/turns';
import { HttpError } from '@/lib/base/http-error';
import { inWorker } from '@/lib/base/worker';

const OWN_WORDS = ['nachweis', 'datenschutz', 'dsgvo', 'gdpr', 'passwort', 'admin'];
/** zxcvbn's score for a hundred million guesses. */
const ENOUGH = 3;
/** Judging takes longer with every character. */
const JUDGED = 64;

/** Each thread loads the word lists anew. */
const inTurn = oneAtATime();

/** Refuses what is made of leaked passwords, keyboard rows, repeats, dates, or the person's and the product's names. */
export async function refuseWeakPassword(
  password: string,
  { name = '', email = '' }: { name?: string; email?: string },
): Promise<void> {
  const known = [...OWN_WORDS, email, ...`${name} ${email}`.split(/[\s@.]+/)].filter(Boolean);
  const score = await inTurn(() => inWorker<number>('password-score', { password: password.slice(0, JUDGED), known }));
  if (score < ENOUGH) throw new HttpError(400, 'auth.weakPassword');
}
