import { z } from 'zod';
import { type Bilingual, inLanguage, type Language } from '@/lib/language/languages';

/** Parts of the Union that have codes of their own. */
const REGIONS = new Set('AX RE GP MQ GF YT MF IC EA'.split(' '));
const EEA = new Set(
  'AT BE BG HR CY CZ DK EE FI FR DE GR HU IE IT LV LT LU MT NL PL PT RO SK SI ES SE IS LI NO EU EEA'.split(' '),
);

const OTHER_DESTINATIONS = new Map<string, Bilingual>([
  ['GLOBAL', ['Worldwide', 'Weltweit']],
  ['EEA', ['European Economic Area', 'Europäischer Wirtschaftsraum']],
  ['EPO', ['European Patent Organisation', 'Europäische Patentorganisation']],
]);

const regions = {
  en: new Intl.DisplayNames('en-GB', { type: 'region', fallback: 'none' }),
  de: new Intl.DisplayNames('de', { type: 'region', fallback: 'none' }),
};

/** A destination that is no country, such as an international organisation, is its own name. */
export function countryName(code: string, language: Language): string {
  const other = OTHER_DESTINATIONS.get(code);
  if (other) return inLanguage(other, language);
  return (/^[A-Z]{2}$/.test(code) && regions[language].of(code)) || code;
}

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

export const COUNTRY_CODES: string[] = [
  ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(
    (code) =>
      regions.en.of(code) &&
      new Intl.Locale(`und-${code}`).region === code &&
      !['ZZ', 'XA', 'XB', 'EZ', 'QO'].includes(code),
  ),
  ...OTHER_DESTINATIONS.keys(),
];

const french = new Intl.DisplayNames('fr', { type: 'region' });

const BY_NAME = new Map<string, string>([
  ...COUNTRY_CODES.filter((code) => code.length === 2).map((code): [string, string] => [
    String(french.of(code)).toLowerCase(),
    code,
  ]),
  ...COUNTRY_CODES.flatMap((code) =>
    [code, countryName(code, 'en'), countryName(code, 'de')].map((name): [string, string] => [
      name.toLowerCase(),
      code,
    ]),
  ),
  ...Object.entries({
    usa: 'US',
    'u.s.': 'US',
    'united states of america': 'US',
    uk: 'GB',
    großbritannien: 'GB',
    ewr: 'EEA',
    åland: 'AX',
    'saint-martin': 'MF',
    canaries: 'IC',
    kanaren: 'IC',
  }),
]);

/** The code for a code or a name in either language. Anything else stays as written. */
export function readCountry(text: string): string {
  return BY_NAME.get(text.trim().toLowerCase()) ?? text.trim();
}

export function isKnownCountry(code: string): boolean {
  return COUNTRY_CODES.includes(code);
}

export function inEea(code: string): boolean {
  return EEA.has(code) || REGIONS.has(code);
}

export function isEeaState(code: string): boolean {
  return EEA.has(code);
}

export const adequacySchema = z.strictObject({
  checkedOn: z.iso.date(),
  decisions: z.array(
    z.strictObject({
      country: z.string().min(1).transform(readCountry),
      from: z.iso.date().nullable().default(null),
      until: z.iso.date().nullable().default(null),
      limit: z
        .enum(['commercial', 'certified'])
        .nullable()
        .default(null)
        .describe('Whom in the country the decision covers'),
    }),
  ),
});
export type Adequacy = z.infer<typeof adequacySchema>;

export const SHIPPED_ADEQUACY: Adequacy = adequacySchema.parse({
  checkedOn: '2026-12-25',
  decisions: [
    ...'AD AR CH FO GG IL IM JE KR NZ UY EPO'.split(' ').map((country) => ({ country })),
    { country: 'BR', from: '2026-01-26' },
    { country: 'CA', limit: 'commercial' },
    { country: 'JP', limit: 'commercial' },
    { country: 'GB', until: '2031-12-27' },
    { country: 'US', limit: 'certified' },
  ],
});

/** Whether `mechanism` can protect a transfer to `country` on `date`. Only the two kinds of adequacy depend on the list. */
export function mechanismHolds(mechanism: string, country: string, adequacy: Adequacy, date: string): boolean {
  if (mechanism !== 'adequacy' && mechanism !== 'data-privacy-framework') return true;
  return adequacy.decisions.some(
    (decision) =>
      decision.country === country &&
      (decision.from ?? date) <= date &&
      date <= (decision.until ?? date) &&
      (decision.limit === 'certified') === (mechanism === 'data-privacy-framework'),
  );
}
