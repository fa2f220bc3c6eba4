import { LEGAL_BASES } from '@/lib/openlineage/legal-basis';
import { folded } from './columns';

/** "No" in a cell is an answer. A dash or "n/a" is not: it may as well mean that nobody looked. */
export const saysNone = (cell: string): boolean =>
  /^(none|no|keine?|nein|aucune?|non|findetnichtstatt|entfallt|keineubermittlung|notransfers?)$/.test(folded(cell));
export const saysNothing = (cell: string): boolean => /^(|na|notapplicable|tbd|todo|offen|ka)$/.test(folded(cell));

/** Splits at line breaks, semicolons and bullets, and at commas if asked, but never inside brackets. */
export function itemsIn(cell: string, commas: boolean): string[] {
  const items = [''];
  let depth = 0;
  for (const character of cell) {
    depth = character === '\n' ? 0 : Math.max(0, depth + Number(character === '(') - Number(character === ')'));
    if (depth === 0 && ('\n;•'.includes(character) || (commas && character === ','))) items.push('');
    else items[items.length - 1] += character;
  }
  return [
    ...new Set(items.map((item) => item.replace(/^\s*[-–*]\s+/, '').trim()).filter((item) => !saysNothing(item))),
  ];
}

function matching(spellings: Record<string, RegExp>, cell: string): string[] {
  return Object.keys(spellings).filter((value) => spellings[value]?.test(folded(cell)));
}

/** The letters cited after "Art. 6 Abs. 1", "Art. 6 I" or "Article 6(1)", and likewise for Art. 9(2). */
function lettersCited(cell: string, article: 6 | 9): string[] {
  const paragraph = article === 6 ? '(?:1|I)' : '(?:2|II)';
  const letter = '(?:(?:lit|buchst|buchstabe|point)\\.? ?)?\\(?[a-j]\\)?(?![\\p{L}.]\\p{L}|\\p{L})';
  const citation = new RegExp(
    `(?<!§ ?|\\d)${article}[ .(]*(?:Abs(?:atz)?\\.? ?)?${paragraph}[ .)]*(?:(?:S|Satz|UAbs)\\.? ?1 ?)?(${letter}(?:(?:, ?| und | and | u\\. |/)${letter})*)`,
    'giu',
  );
  return [...cell.replace(/\s+/g, ' ').matchAll(citation)].flatMap(
    ([, letters = '']) => letters.toLowerCase().match(/\b[a-j]\b/g) ?? [],
  );
}

const BASIS_WORDS = {
  consent: /consent|einwilligung/,
  contract: /contract|contrat|(?<!tarif)vertrag/,
  'legal-obligation': /legalobligation|obligationlegale|(rechtliche|gesetzliche)n?(ver)?pflicht/,
  'vital-interests': /vitalinterest|lebenswichtig|interetsvitaux/,
  'public-task': /publictask|offentliche[ns]?(aufgabe|interesse)|interetpublic/,
  'legitimate-interest': /legitimateinterest|berechtigte[ns]?interesse|interetlegitime/,
};

/** The Art. 6 bases that a cell names. A citation outranks words. */
export function basesIn(cell: string): string[] {
  const cited = lettersCited(cell, 6).flatMap((letter) => LEGAL_BASES['abcdef'.indexOf(letter)] ?? []);
  if (cited.length > 0) return [...new Set(cited)];
  return /\b(no|not|without|keine?|nicht|ohne|sans)\b/i.test(cell) ? [] : matching(BASIS_WORDS, cell);
}

/** Whether a cell says more than which basis it is, such as the law or the interest. */
export function saysMoreThanBasis(cell: string): boolean {
  const filler = /art(icle|ikel)?|abs(atz)?|lit|buchst(abe)?|satz|dsgvo|gdpr|rgpd|und|and|erfullung/g;
  return (
    Object.values(BASIS_WORDS)
      .reduce((rest, words) => rest.replace(words, ''), folded(cell))
      .replace(filler, '')
      .replace(/\d/g, '').length > 4 || cell.includes('§')
  );
}

export const conditionIn = (cell: string): string | undefined => lettersCited(cell, 9)[0];

export function specialCategoriesIn(cell: string): string[] {
  return matching(
    {
      'racial-or-ethnic-origin': /racial|ethni|rassisch/,
      'political-opinions': /politi(cal|sch|que)/,
      'religious-or-philosophical-beliefs': /religi|konfession|weltanschau/,
      'trade-union-membership': /tradeunion|gewerkschaft|syndical/,
      genetic: /geneti/,
      biometric: /biometri/,
      health: /health|gesundheit|sante/,
      'sex-life-or-orientation': /sex(life|ual|uel)/,
    },
    cell,
  );
}

/** Null unless the cell names exactly one. */
export function mechanismIn(cell: string): string | null {
  const named = matching(
    {
      'data-privacy-framework': /privacyframework|^dpf/,
      adequacy: /^(?!.*privacyframework).*(adequa|angemessenheit)/,
      'standard-clauses': /standard(contractual|vertrags|datenschutz)|^(eu)?sccs?|clausescontractuellestypes/,
      'binding-corporate-rules': /bindingcorporate|^bcr|verbindlicheinterne|reglesdentreprise/,
      derogation: /derogation|art(icle)?49/,
    },
    cell,
  );
  return named.length === 1 ? (named[0] ?? null) : null;
}
