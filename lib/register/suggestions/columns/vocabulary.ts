import { MODIFIERS } from './modifiers';
import { NOUNS } from './nouns';
import { ATTRIBUTES, type Condition, type Words } from './words';

export type Kind = keyof typeof NOUNS | keyof typeof MODIFIERS | 'attribute' | 'unknown';

export interface Term {
  /** The form in the word lists, without an ending. */
  word: string;
  kind: Kind;
  list?: 'english' | 'german' | 'short';
  category?: string;
  condition?: Condition;
}

type Meaning = Pick<Term, 'kind' | 'category' | 'condition'>;

// Plurals, and the letters that join the parts of a compound.
const GERMAN_ENDINGS = ['e', 'n', 'en', 's', 'r', 'er'];

const germanForms = (word: string): string[] => GERMAN_ENDINGS.map((ending) => word + ending);

const listed = (words = ''): string[] => words.split(/\s+/).filter(Boolean);

function englishPlural(word: string): string {
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return /(s|x|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;
}

function meanings(): [Meaning, Words][] {
  const attributes = Object.entries(ATTRIBUTES).flatMap(([category, lists]) =>
    Object.entries(lists).map(([condition, words]): [Meaning, Words] => [
      { kind: 'attribute', category, condition: condition as Condition },
      words,
    ]),
  );
  const others = Object.entries({ ...NOUNS, ...MODIFIERS }).map(([kind, words]): [Meaning, Words] => [
    { kind: kind as Kind },
    words,
  ]);
  return [...attributes, ...others];
}

function allForms(): Map<string, Term> {
  const plain: [string, Term][] = [];
  const inflected: [string, Term][] = [];
  for (const [{ kind, category, condition }, [english, german, short]] of meanings()) {
    const add = (word: string, list: Term['list'], forms: string[]): void => {
      const term = { word, kind, list, category, condition };
      plain.push([word, term]);
      for (const form of forms) inflected.push([form, term]);
    };
    for (const word of listed(english)) add(word, 'english', [englishPlural(word)]);
    for (const word of listed(german)) add(word, 'german', germanForms(word));
    for (const word of listed(short)) add(word, 'short', []);
  }
  // A listed word wins over another word's inflected form.
  return new Map([...inflected, ...plain]);
}

/** Every known form of every word. */
export const VOCABULARY: ReadonlyMap<string, Term> = allForms();

export const unknown = (word: string): Term => ({ word, kind: 'unknown' });
