import { asWritten, STARTERS } from '../../catalogues/starter-words';
import { bareName, termKey } from '../../catalogues/term-key';
import type { CatalogueKind } from '../../record/fields';
import { isPlace } from './places';

/** Splits at any of these characters, but never inside a pair of brackets. */
export function splitAt(text: string, separators: string): string[] {
  const cuts: number[] = [];
  const opened: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if ('(['.includes(character)) opened.push(cuts.length);
    else if (')]'.includes(character)) cuts.length = opened.pop() ?? cuts.length;
    else if (separators.includes(character)) cuts.push(at);
  }
  return [-1, ...cuts].map((cut, index) => text.slice(cut + 1, cuts[index]));
}

export interface Line {
  /** What it is numbered with. */
  number?: string;
  text: string;
}

const BULLET = /^(?:[-–—*](?=[\s\p{Lu}\d])|[·▪●○►✓\uf0b7])\s*/u;
const NUMBER = /^(?:zu |ad )?\(?(\d\d?|[a-h])(?:\)|[.:](?= (?![Bah]\.)))\s*/i;
/** A line that somebody broke only to fit the cell. */
const WRAP =
  /(?<=\b(?:von|der|des|und|oder|für|zur|zum|mit|of|and|the|for|de|du|et|Abs\.|lit\.|Art\.|i\. ?V\. ?m\.)) ?\n|\n(?= ?(?:und |i\. ?V\. ?m\.|lit\.(?<=\d\nlit\.)|DSGVO))/g;

/** A cell's lines, without their bullets and numbers. */
export function linesIn(cell: string, separators: string = '\n;•|'): Line[] {
  const broken = /^\(?1[.)] [^\n]*$/.test(cell) ? cell.replace(/[,;]? (?=\(?[2-9][.)] \p{Lu})/gu, '\n') : cell;
  const lines = splitAt(broken.replace(WRAP, ' '), separators)
    .map((line) => line.replace(/\s+/g, ' ').trim().replace(BULLET, '').replace(/,$/, ''))
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
  const numbered = lines.filter((line) => NUMBER.test(line)).length > 1;
  return lines.map((text) =>
    numbered ? { number: NUMBER.exec(text)?.[1]?.toLowerCase(), text: text.replace(NUMBER, '') || text } : { text },
  );
}

/** All that follows such words explains what stands before them. */
const EXAMPLES =
  /^(z\. ?B\.|u\. ?a\.|d\. ?h\.|insb(\.|esondere)|wie |e\.g\.|i\.e\.|such as|including|notamment|dont )/i;
const CLAUSE =
  /^((soweit|sofern|wenn|falls|welche[rs]?|deren|um|nur|jedoch|aber|inkl|einschließlich|incl|which|who|where|if|but|only|qui|si|etc|usw)\b|-\p{L})/iu;
const RELATIVE = /^(\p{Ll}+ )?(die|der|das|denen) .+ \p{Ll}+\.?$/u;

const BODY =
  /(amt|ämter|kassen?|bank(en)?|ung(en)?|berater|prüfer|anwalt|anwälte|rat|dienst|leister|behörden?|gerichte?|trieb|kauf|personal|kunden|anten)$/i;
const CONTRACT_WORD = /^(AVV?|DPA|AV-Vertrag|Vertrag|contract|contrat)(?![\p{L}-])/iu;

function continues(before: string, part: string, kind: CatalogueKind): boolean {
  if (before.endsWith('-') || CLAUSE.test(part) || RELATIVE.test(part)) return true;
  // "Contacts at customers, suppliers and authorities" are all contacts.
  if (kind === 'subject')
    return / (bei|von|at|of|chez) \p{L}+$/u.test(before) && /^\p{L}+ (und|oder|and|or|et) \p{L}+$/u.test(part);
  if (kind !== 'recipient' && kind !== 'system') return false;
  const isPartner =
    /^\p{Lu}\p{Ll}+$/u.test(before) &&
    !BODY.test(before) &&
    /^\p{Lu}\p{Ll}+ (&|und) (Partner|Kollegen|Söhne)/u.test(part);
  return bareName(part) === '' || isPlace(part) || isPartner || CONTRACT_WORD.test(part);
}

function atCommas(line: string, kind: CatalogueKind): string[] {
  if (STARTERS.find(kind, line)) return [line];
  const items: string[] = [];
  let explaining = false;
  let before = '';
  for (const raw of splitAt(line, ',')) {
    const part = raw.trim();
    const labels = /^[^:(]+: /.test(part);
    explaining ||= EXAMPLES.test(part);
    const decimal = /\d$/.test(before) && /^\d/.test(raw);
    if (items.length > 0 && !labels && (explaining || decimal || continues(before, part, kind)))
      items[items.length - 1] += `,${raw}`;
    else if (part) items.push(part.replace(/^(und|and|et|sowie) /, ''));
    explaining ||= labels;
    before = part;
  }
  return items;
}

/** "Kunden und Mitarbeiter" are two groups. "Mitarbeiter von Kunden und Lieferanten" is one. */
function groupsIn(item: string): string[] {
  const parts = item.split(/ (?:und|and|et|sowie|&|\/) |\/(?=\p{Lu})/u);
  const isGroup = (part: string): boolean =>
    /^\p{Lu}[\p{L}*:/-]*\p{L}$/u.test(part) || Boolean(STARTERS.find('subject', part));
  const isPair = parts.some((part) => termKey('subject', part) === termKey('subject', item));
  const sharesNoun = / and /.test(item) && !/s$/.test(parts[0] ?? '') && !STARTERS.find('subject', parts[0] ?? '');
  return parts.every(isGroup) && !isPair && !sharesNoun && !STARTERS.find('subject', item) ? parts : [item];
}

/** The things that a cell lists, cut where a person would. */
export function itemsIn(cell: string, kind: CatalogueKind): string[] {
  const items = linesIn(cell).flatMap(({ text }) => atCommas(text, kind));
  return [...new Set((kind === 'subject' ? items.flatMap(groupsIn) : items).map((item) => asWritten(kind, item)))];
}
