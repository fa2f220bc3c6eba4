import { unaccented } from '../../catalogues/term-key';

/** A letter of Art. 6(1) or Art. 9(2). */
export interface Cited {
  article: number;
  letter: string;
}

const ABBREVIATION =
  /\b(d\. ?h|z\. ?b|u\. ?a|i\. ?v\. ?m|i\. ?[ds]\. ?[rdv]|e\. ?[gv]|i\.e|[an]\. ?f|c\.-a-d|s\. ?[ao])\./g;
const TOKEN = /§+|\d+|\p{L}+(?:['’-]\p{L}{2,})*|[(),;+&/\n-]/gu;
const ARTICLE = /^(l['’])?(art|artt|artikels?|articles?)$/;
const PARAGRAPH = /^(abs|absatz|para|paragraphe?|par|al|§)$/;
const SENTENCE = /^(s|satz|uabs|unterabs|unterabsatz|alt|var|hs)$/;
const POINT = /^(lit|litt|litera|buchst|buchstaben?|bst|points?|letters?|lettres?|sous)$/;
const JOINER = /^([,;+&/\n]|und|u|oder|sowie|bzw|ggf|auch|and|or|et|ou)$/;
const RANGE = /^(-|bis|to)$/;
const REGULATION = /^(dsgvo|gdpr|rgpd|eu|uk)$/;
const OTHER_LAW = /dsg(-ekd)?$|^(kdg|lpd|fadp)$/;
const NEGATION = /^(nicht|kein|not|pas|statt|anstatt|fruher|vormals|formerly)$/;
const LETTERS = 'abcdefghij';
const PARAGRAPH_OF: Record<number, number> = { 6: 1, 9: 2 };
const ROMAN: Record<string, number> = { i: 1, ii: 2, iii: 3, iv: 4 };
/** A section of some other law. */
const FOREIGN = 0;

export const isCitationWord = (word: string): boolean =>
  [ARTICLE, PARAGRAPH, SENTENCE, POINT, JOINER, REGULATION, /^(\d+|[a-j]|ii|[()-])$/].some((kind) => kind.test(word));

export function tokensOf(text: string): string[] {
  const plain = unaccented(text)
    .replaceAll('ds-gvo', 'dsgvo')
    .replace(/\b(lit|buchst)\. ?([a-j])\./g, '$1 $2 ')
    .replace(ABBREVIATION, ' abbreviation ')
    .replace(/\((\d|[a-j])\)/g, ' $1 ')
    .replace(/[–—]/g, '-')
    .replace(/(points? [a-j ,]{1,20}(?:(?:and|et) +[a-j] *)?)\)? ?(?:of |de l['’])(article \d+[ .]*\d?)/g, '$2 $1');
  return plain.match(TOKEN) ?? [];
}

interface Citation {
  /** Null until the text names one. */
  article: number | null;
  paragraph: number | null;
  /** A letter may follow without "lit." before it. */
  open: boolean;
  denied: boolean;
  cited: Cited[];
}

/**
 * citation = [article] [paragraph] [sentence] letter {joiner letter}. What stands in brackets has citations of its own,
 * and the one before goes on after them. A letter with no article before it belongs to `assumed`.
 */
export function citedIn(text: string, assumed: 6 | 9): Cited[] {
  const tokens = tokensOf(text);
  const onlyLetters = tokens.every(isCitationWord);
  const all: Citation[] = [];
  const begin = (article: number | null, at: number): Citation => {
    const denied = tokens
      .slice(Math.max(0, at - 2), at)
      .some((word, index, two) => NEGATION.test(word) && /^(|nach|auf|mehr|on|under)$/.test(two[index + 1] ?? ''));
    return all[all.push({ article, paragraph: null, open: true, denied, cited: [] }) - 1] as Citation;
  };
  let current = begin(null, 0);
  let ours = current;
  const outer: Citation[] = [];
  current.open = onlyLetters;
  for (const [at, token] of tokens.entries()) {
    const [second = '', before = '', next = ''] = [tokens[at - 2], tokens[at - 1], tokens[at + 1]];
    const afterArticle = before === String(current.article) && current.paragraph === null;
    if (/^\d+$/.test(token) || (Object.hasOwn(ROMAN, token) && (afterArticle || PARAGRAPH.test(before)))) {
      const number = ROMAN[token] ?? Number(token);
      const standsAlone =
        number in PARAGRAPH_OF && (current.article !== FOREIGN || !current.open) && /^([12a-j]|ii|abs|lit)$/.test(next);
      if (ARTICLE.test(before)) current = begin(number, at - 1);
      else if (current.article !== FOREIGN && (afterArticle || PARAGRAPH.test(before))) {
        if (current.paragraph !== null) current = begin(current.article, at - 1);
        current.paragraph = number;
      } else if (standsAlone && !SENTENCE.test(before)) current = begin(number, at);
      if (current.article !== FOREIGN) ours = current;
    } else if (token.startsWith('§') && !(afterArticle && next.length === 1)) current = begin(FOREIGN, at);
    else if (token === '(') outer.push(current);
    else if (token === ')') current = outer.pop() ?? current;
    else if (POINT.test(token)) {
      if (current.article === FOREIGN && !current.open) current = ours;
      if (NEGATION.test(before) || (current.denied && current.cited.length > 0))
        current = Object.assign(begin(current.article, at), { paragraph: current.paragraph });
      current.open = true;
    } else if (token.length === 1 && LETTERS.includes(token)) {
      const last = current.cited.at(-1)?.letter;
      const isWord =
        token === 'a' && /^\p{L}{2}/u.test(next) && !isCitationWord(next) && !/^(einwill|consent)/.test(next);
      const joined = last !== undefined && (JOINER.test(before) || (RANGE.test(before) && second === last));
      if (last && RANGE.test(before) && second === last)
        for (const letter of LETTERS.slice(LETTERS.indexOf(last) + 1, LETTERS.indexOf(token)))
          current.cited.push({ article: current.article ?? assumed, letter });
      if (POINT.test(before) || (joined ? !isWord && !ARTICLE.test(next) : current.open))
        current.cited.push({ article: current.article ?? assumed, letter: token });
    } else if (
      OTHER_LAW.test(token) &&
      current.open &&
      !JOINER.test(before) &&
      before !== '(' &&
      !REGULATION.test(before)
    ) {
      current.denied = true;
      current.open = false;
    } else if (!isCitationWord(token)) current.open = false;
  }
  return all
    .filter(({ article, paragraph, denied }) => {
      const wanted = PARAGRAPH_OF[article ?? assumed];
      return !denied && wanted !== undefined && (paragraph ?? wanted) === wanted;
    })
    .flatMap(({ cited }) => cited);
}
