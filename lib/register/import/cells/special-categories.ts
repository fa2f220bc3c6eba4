import { unaccented } from '../../catalogues/term-key';
import { splitAt } from './items';

const WORDS = {
  'racial-or-ethnic-origin': /racial|\bethni|rassisch/,
  'political-opinions': /politi(cal|sch|que)(?!\w* expo)/,
  'religious-or-philosophical-beliefs': /religi|konfession|weltanschau|philosophi/,
  'trade-union-membership': /trade.?union|union member|gewerkschaft|syndical/,
  genetic: /geneti/,
  biometric: /biometri/,
  health: /health|medical|gesundheit|\bsante\b/,
  'sex-life-or-orientation': /sex(.?life|ual|uel)/,
};

/** The Art. 9 categories that a text names and does not rule out. */
export function specialCategoriesIn(text: string): string[] {
  const affirmed = splitAt(unaccented(text), ';\n').map((line) =>
    line.replace(/\b(keine?|ohne|no|without|sans|pas de) .*/, ''),
  );
  return Object.entries(WORDS).flatMap(([id, words]) => (affirmed.some((line) => words.test(line)) ? id : []));
}

export const namesCriminalData = (text: string): boolean =>
  /condamnation|straftat|verurteilung|criminal|conviction/i.test(text);
