import { type Term, unknown, VOCABULARY } from './vocabulary';

const LONGEST_NAME = 200;
const LONGEST_PHRASE = 3;
const LONGEST_COMPOUND = 40;
const SPELLED_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ß: 'ss' };
// Digits are dropped, except in `last4` and `line1`.
const WORD =
  /(?:[Ll]ast|LAST)_?4|(?:[Ll]ine|LINE)_?[1-3]|[A-ZÄÖÜ]{2,}s(?![a-zäöüß])|[A-ZÄÖÜ]?[a-zäöüß]+|[A-ZÄÖÜ]+(?![a-zäöüß])/g;
// Other short words turn up inside longer ones by chance, as `age` does in `postage`.
const SHORT_PARTS = new Set('id nr no ip ort plz tel fax zip url geb num art typ kfz iban'.split(' '));

function plain(word: string): string {
  const lower = word.toLowerCase();
  if (lower.endsWith('4')) return 'lastfour';
  if (/\d$/.test(lower)) return 'addressline';
  return /[äöüß]/.test(lower) ? lower.replace(/[äöüß]/g, (letter) => SPELLED_OUT[letter] ?? letter) : lower;
}

function part(letters: string): Term | undefined {
  const term = VOCABULARY.get(letters);
  return term && ((letters.length > 3 && term.list !== 'short') || SHORT_PARTS.has(letters)) ? term : undefined;
}

/** Takes known words off the end of a run-together word, since its last part says what it is. */
function split(word: string, depth = 0): Term[] | undefined {
  let partly: Term[] | undefined;
  for (let cut = 2; cut <= word.length - 2; cut++) {
    const last = part(word.slice(cut));
    if (!last) continue;
    const rest = word.slice(0, cut);
    const first = part(rest);
    if (first) return [first, last];
    const before = depth < 2 && cut > 5 ? split(rest, depth + 1) : undefined;
    if (before) return [...before, last];
    // After unknown letters, only a long ending is no accident: `capacity` is no city.
    if (cut > 2 && last.word.length >= (last.list === 'german' ? 5 : 7)) partly ??= [unknown(rest), last];
  }
  return partly;
}

/** A German compound whose last part is unknown is still about its first: `gehaltsband`. */
function splitAfterStem(word: string): Term[] | undefined {
  for (let cut = word.length - 4; cut >= 6; cut--) {
    const first = VOCABULARY.get(word.slice(0, cut));
    if (first?.list === 'german') return [first, unknown(word.slice(cut))];
  }
  return undefined;
}

function partsOf(word: string): Term[] {
  const compound = word.length >= 5 && word.length <= LONGEST_COMPOUND;
  return (compound && (split(word) ?? splitAfterStem(word))) || [unknown(word)];
}

/** The terms of one name in snake case, camel case or none. The longest known phrase wins. */
export function termsOf(name: string): Term[] {
  const words = (name.match(WORD) ?? []).map(plain);
  const terms: Term[] = [];
  for (let start = 0; start < words.length; ) {
    let phrase = '';
    let taken = 1;
    let found: Term | undefined;
    for (let count = 1; count <= LONGEST_PHRASE && start + count <= words.length; count++) {
      phrase += words[start + count - 1];
      const term = VOCABULARY.get(phrase);
      if (!term) continue;
      found = term;
      taken = count;
    }
    if (found) terms.push(found);
    else terms.push(...partsOf(words[start] ?? ''));
    start += taken;
  }
  return terms;
}

/** The end of a huge name is kept, because that is where it says what it is. */
export const bounded = (name: string): string => name.slice(-LONGEST_NAME);

/** Splits a nested field's path into its parents and its own name. */
export function parentAndLeaf(column: string): [parent: string, leaf: string] {
  const name = bounded(column);
  const dot = name.lastIndexOf('.', name.length - 2);
  return dot > 0 ? [name.slice(0, dot), name.slice(dot + 1)] : ['', name];
}
