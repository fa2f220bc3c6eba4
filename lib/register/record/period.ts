import type { Translator } from '@/lib/language/translate';

const UNITS: [unit: 'Y' | 'M' | 'W' | 'D', spelling: RegExp][] = [
  ['Y', /^(y|years?|j|jahren?|jahr|ans?)$/],
  ['M', /^(m|months?|monaten?|monat|mois)$/],
  ['W', /^(w|weeks?|wochen?)$/],
  ['D', /^(d|days?|tagen?|tag|jours?)$/],
];

/** `7y`, `P7Y` and `7 Jahre` are all `P7Y`. Criteria in words stay as written. */
export function readPeriod(text: string): string {
  const [, count, word = ''] = /^p?(\d{1,4})\s*([a-z]+)$/.exec(text.trim().toLowerCase()) ?? [];
  const unit = UNITS.find(([, spelling]) => spelling.test(word))?.[0];
  return unit ? `P${Number(count)}${unit}` : text.trim();
}

export function periodInWords(period: string, t: Translator): string {
  const [, count, unit] = /^P(\d+)([YMWD])$/.exec(period) ?? [];
  return unit ? t(`period.${unit as 'Y' | 'M' | 'W' | 'D'}`, { count: Number(count) }) : period;
}

/** Roughly, for comparing two periods. Null for criteria in words. */
export function daysIn(period: string): number | null {
  const [, count, unit] = /^P(\d+)([YMWD])$/.exec(period) ?? [];
  return unit ? Math.round(Number(count) * { Y: 365, M: 365 / 12, W: 7, D: 1 }[unit as 'Y' | 'M' | 'W' | 'D']) : null;
}
