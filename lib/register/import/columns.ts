import { likeness } from '@/lib/openlineage/near-miss';

/**
 * What a column can be read as, and how its heading begins or what it contains, in English, German and French.
 * The first match wins, so the narrower meanings stand first. Headings are compared without case, accents or punctuation.
 */
const HEADINGS = {
  notes: /^(linkto|lienvers|notes?$|remarks?|comments?|bemerkung|anmerkung|kommentar|notiz)|sourceof|breach|herkunft/,
  reviewOn: /^(next)?review|prufungam|(nachste|letzte)?(uber)?prufdatum|nachste(uber)?prufung|wiedervorlage/,
  introducedOn: /einfuhrung|eingefuhrt|introduc|startdate|datedecreation/,
  jointControllers: /jointcontroller|gemeinsamverantwortlich|conjoint/,
  condition: /^(article|art)9|art9abs2/,
  basisDetail: /^(legitimateinterest|berechtigtesinteresse|berechtigteinteressen)/,
  legalBasis: /(lawful|legal)bas[ie]s|rechtsgrundlage|baselegale|basejuridique|^(article|art)6/,
  mechanism: /safeguard|garantie|mechanism/,
  transfers: /thirdcountr|transfer|drittl[a]nd|drittstaat/,
  retention: /retention|losch|aufbewahr|speicherdauer|conservation|erasure/,
  measures: /measures|ma(ss|ß)nahmen|^toms?($|gem|nach|art)|mesures/,
  processors: /^(processors?|auftragsverarbeiter|dienstleister|soustraitants?)$/,
  recipients: /recipient|empfanger|destinataire/,
  specialCategories: /specialcategor|besondere(daten)?kategorien|besonderearten|sensible|sensitive/,
  subjects:
    /individuals|datasubjects?|^subjects|betroffene|personengruppe|personenkreis|depersonnes|personnesconcernees/,
  systems: /^(it)?system|software|anwendung|application|locationof|speicherort|^tools?$/,
  purposes: /purpose|zweck|finalite/,
  data: /personaldata|datacategor|categoriesofdata|^data$|datenkategorie|datenart|personenbezogene|^daten$|dedonnees/,
  department: /businessfunction|department|abteilung|fachbereich|^bereich|organisationseinheit|^service$/,
  owner: /owner|ansprechp|verantwortlicheperson|prozessverantwortlich|zustandig/,
  reference: /^(lfd|laufende)?(nr|no|nummer|number|id|ref|reference|nref|vvtnr)$/,
  description: /^(kurz)?(beschreibung|description)/,
  name: /^(name|nom|titel|title|bezeichnung|verfahren|prozess|process|activity|tatigkeit|verarbeitung)$|verarbeitungstatigkeit|processingactivity|activityname|nameof(the)?(processing|activity)|^(bezeichnung|name)de[rs]ver(arbeitung|fahren)|nomdutraitement/,
} satisfies Record<string, RegExp>;

export type Target = keyof typeof HEADINGS;
export const TARGETS = Object.keys(HEADINGS) as Target[];

/** Lower case, no accents, no punctuation. */
export function folded(text: string): string {
  return likeness(text.slice(0, 300).normalize('NFKD').replace(/\p{M}/gu, ''));
}

const LONGEST_HEADING = 200;

export function targetOf(heading: string): Target | undefined {
  if (heading.length > LONGEST_HEADING) return undefined;
  const spellings = [folded(heading), folded(heading).replace(/([aou])e/g, '$1')];
  return TARGETS.find((target) => spellings.some((text) => HEADINGS[target].test(text)));
}

const HEADER_DEPTH = 50;

/** The row that names the most different things. Titles and group headings above it name fewer. */
export function findHeader(rows: string[][]): { index: number; score: number } {
  const scores = rows
    .slice(0, HEADER_DEPTH)
    .map((row) => new Set(row.map(targetOf).filter((target) => target && target !== 'notes')).size);
  const score = Math.max(0, ...scores);
  const widths = rows.slice(0, HEADER_DEPTH).map((row) => row.filter(Boolean).length);
  return { index: Math.max(0, score > 1 ? scores.indexOf(score) : widths.indexOf(Math.max(...widths))), score };
}
