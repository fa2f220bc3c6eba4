import type { CatalogueKind } from '../record/fields';

export function unaccented(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replaceAll('ß', 'ss');
}

/** Signs that change a meaning stay, and so does the one between two digits: 1,5 is not 15. */
const PUNCTUATION = /(?<!\d)[^\p{L}\p{M}\p{N}<>+#]|[^\p{L}\p{M}\p{N}<>+#](?!\d)/gu;
const GENDER_MARK = /\(inn\)|[*:_/(·]-?in(nen)?\b\)?|(?<=\p{Ll})Innen\b|\([mwfd](\/[mwfdx]){1,2}\)/gu;
const PAIR = /(?<!\p{L})(\p{L}+)(?: (?:und|oder|&) | ?\/ ?)(\p{L}+)/gu;

const stemOf = (word: string): string => word.replace(/(?<=\p{L}{3})(es|en|e|s|(?<=[rl])n)$/u, '');

/** "Kundinnen und Kunden", "Kund:innen" and "Kunde" are one group. */
function peopleKey(name: string): string {
  const paired = unaccented(name.replace(GENDER_MARK, '')).replace(PAIR, (both, a: string, b: string) =>
    a === `${stemOf(b)}innen` ? b : b === `${stemOf(a)}innen` ? a : both,
  );
  return paired.split(/\s+/).map(stemOf).join(' ');
}

/** The same for two spellings that certainly mean one thing. */
export function termKey(kind: CatalogueKind, name: string): string {
  const words = kind === 'subject' ? peopleKey(name) : unaccented(name);
  return words.replace(/([aou])e/g, '$1').replace(PUNCTUATION, '') || name;
}

export const LEGAL_FORM =
  /(?<![\p{L}\d])(?:g?GmbH|mbH|AG|KGaA|KG|OHG|GbR|UG|SE|eG|e\. ?[VK]\.|PartG(?:mbB)?|mbB|AöR|Inc|Incorporated|Corp|Corporation|Co|L\.?L\.?[CP]|L\.P|Ltd|Limited|Pvt|Pte|Pty|plc|S\.?A\.?S|S\.?[Aà]\.? ?R\.?L|S\.?p\.?A|S\.?r\.?l|S\.?A|S\.L|B\.?V|N\.?V|AB|A\/S|ApS|Oy)\.?(?![\p{L}\d])/giu;

/** A name without its legal form and what stands in brackets. */
export function bareName(name: string): string {
  return name
    .replace(/\([^()]*\)/g, '')
    .replace(LEGAL_FORM, '')
    .replace(/(?<![\s,&])[\s,&]+$/, '');
}
