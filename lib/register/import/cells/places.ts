import countries from 'i18n-iso-countries';
import { LEGAL_FORM, unaccented } from '../../catalogues/term-key';
import { COUNTRY_CODES } from '../../record/countries';

const wordsOf = (text: string): string[] => text.replace(/\bU\. ?S\.( ?A\b)?/g, 'USA').match(/\p{L}+/gu) ?? [];
const keyOf = (words: string[]): string => unaccented(words.join(' ')).replace(/([aou])e/g, '$1');

function* countryNames(): Generator<[name: string, code: string]> {
  for (const language of ['fr', 'de', 'en']) {
    const regions = new Intl.DisplayNames(language, { type: 'region' });
    for (const code of COUNTRY_CODES.filter((one) => one.length === 2 && one !== 'UN'))
      for (const name of [regions.of(code), countries.getName(code, language, { select: 'all' })].flat())
        if (name && name.length > 2) yield [name, code];
  }
  for (const name of ['England', 'Scotland', 'Schottland', 'Wales', 'Northern Ireland', 'Nordirland'])
    yield [name, 'GB'];
  for (const name of ['EEA', 'EWR', 'EEE', 'Europäischer Wirtschaftsraum']) yield [name, 'EEA'];
  for (const name of [
    'Vereinigten Staaten',
    'Atlanta Georgia',
    'Georgia USA',
    'Georgia US',
    'New Jersey',
    'New Mexico',
    'Rhode Island',
  ])
    yield [name, 'US'];
  yield* Object.entries({ VAE: 'AE', 'Vereinigten Königreich': 'GB' });
}

const BY_NAME = new Map(Array.from(countryNames(), ([name, code]) => [keyOf(wordsOf(name)), code]));
const LONGEST_NAME = 7;
const PLAIN_CODES: Record<string, string> = { US: 'US', UK: 'GB', GB: 'GB', CH: 'CH', DE: 'DE', EU: 'EU', UE: 'EU' };

function byCode(word: string): string | undefined {
  const code = word.toUpperCase();
  const isLegalForm = word.length === 2 && word.replace(LEGAL_FORM, '') === '';
  if (word.length > 3 || isLegalForm || /^(AND|MS|NA|JA)$/.test(code)) return undefined;
  return PLAIN_CODES[code] ?? (countries.isValid(code) ? countries.toAlpha2(code) : undefined);
}

/** The countries that a text names, and its other words. A code such as IN or CAN counts only where it stands apart. */
export function countriesIn(text: string): { codes: string[]; rest: string[] } {
  const pieces = text.split(/[(),;:/+&\n]| [-–—] |\b(?:und|and|et)\b/).map((piece) => piece.trim());
  const apart = new Set(pieces.filter((piece) => piece === text || piece === piece.toUpperCase()));
  const words = wordsOf(text);
  const keys = words.map((word) => keyOf([word]));
  const codes = new Set<string>();
  const rest: string[] = [];
  for (let at = 0; at < words.length; ) {
    const word = words[at] as string;
    const named = (length: number): string | undefined => BY_NAME.get(keys.slice(at, at + length).join(' '));
    let length = Math.min(LONGEST_NAME, words.length - at);
    while (length > 1 && !named(length)) length--;
    const code = named(length) ?? (apart.has(word) || Object.hasOwn(PLAIN_CODES, word) ? byCode(word) : undefined);
    if (code) codes.add(code);
    else rest.push(word);
    at += length;
  }
  return { codes: [...codes], rest };
}

const CITIES = new Set(
  [
    ...Intl.supportedValuesOf('timeZone').map((zone) => zone.replace(/.*\//, '')),
    ...`Aachen Basel Bern Bielefeld Bochum Bonn Bremen Braunschweig Chemnitz Coburg Cottbus Dortmund Dresden Erlangen
      Eschborn Essen Fulda Fürth Genf Gera Graz Gütersloh Hagen Halle Hamm Hanau Hannover Heilbronn Herne Jena
      Kaiserslautern Karlsruhe Kassel Kiel Koblenz Köln Konstanz Leipzig Leverkusen Linz Lübeck Luzern Mainz Montabaur
      München Münster Neuss Paderborn Passau Potsdam Rostock Schwerin Siegen Stuttgart Trier Ulm Weimar Wien Wiesbaden
      Wuppertal Zwickau Brüssel Mailand Prag Warschau Munich Cologne Geneva Milan Barcelona Cork Manchester Rotterdam
      Lyon Marseille Lille Toulouse Nantes Bordeaux Roubaix Strasbourg Atlanta Austin Boston Redmond Seattle Cupertino
      Ottawa Bengaluru Bangalore Mumbai Pune Chennai Hyderabad Shenzhen California Kalifornien Delaware Texas
      San_Francisco San_Jose Mountain_View Menlo_Park Palo_Alto Tel_Aviv`.split(/\s+/),
  ].map((name) => keyOf(wordsOf(name))),
);
const TOWN_LIKE =
  /^(?!pflege|alten|wohn|tier)\p{L}{3,}(burg|berg|hausen|heim|stadt|dorf|feld|furt|bach|ingen|hafen|haven|bruck(en)?|kirchen)$|^bad \p{L}+$/u;
const ADDRESS =
  /^(\p{Lu}{1,2}-)?\d{4,5} \p{Lu}|(stra(ß|ss)e|str\.|weg|platz|allee|gasse|ring|damm) \d|^\d+\w? (rue|avenue|.* (street|road|avenue))\b|^(sitz|postfach)\b/iu;

/** Whether the text is only a town, an address or a country, as follows a firm's name. */
export function isPlace(text: string): boolean {
  if (text.length > 80) return false;
  const town = keyOf(wordsOf(text.replace(/\(.*| (am|an der|im|a\.) ?\p{Lu}.*|\/.*/u, '')));
  const { codes, rest } = countriesIn(text);
  const isCountry = codes.length > 0 && rest.length === 0 && (text.length > 3 || /^(USA?|UK|DE|CH|AT|EU)$/.test(text));
  return isCountry || CITIES.has(town) || TOWN_LIKE.test(town) || ADDRESS.test(text);
}
