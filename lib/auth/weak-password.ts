import { Refusal } from '@/lib/base/refusal';

const OWN_WORDS = ['nachweis', 'datenschutz', 'dsgvo', 'gdpr', 'passwort', 'admin'];
/** zxcvbn's score for a hundred million guesses. */
const ENOUGH = 3;
/** Judging takes longer with every character. */
const JUDGED = 64;

/** Refuses what is made of leaked passwords, keyboard rows, repeats, dates, or the person's and the product's names. */
export async function demandStrong(
  password: string,
  { name = '', email = '' }: { name?: string; email?: string },
): Promise<void> {
  // The lists are loaded only when somebody sets a password.
  const [{ ZxcvbnFactory }, { adjacencyGraphs, dictionary }] = await Promise.all([
    import('@zxcvbn-ts/core'),
    import('@zxcvbn-ts/language-common'),
  ]);
  const known = [...OWN_WORDS, email, ...`${name} ${email}`.split(/[\s@.]+/)].filter(Boolean);
  const { score } = new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs }).check(password.slice(0, JUDGED), known);
  if (score < ENOUGH) throw new Refusal(400, 'auth.weakPassword');
}
