import { folded } from '../cells/answers';

/** What a column can be read as. */
export const TARGETS = [
  'name',
  'reference',
  'description',
  'role',
  'entity',
  'department',
  'owner',
  'clients',
  'jointControllers',
  'purposes',
  'legalBasis',
  'basisDetail',
  'subjects',
  'data',
  'specialCategories',
  'condition',
  'criminalData',
  'recipients',
  'processors',
  'contract',
  'transfers',
  'transferRecipient',
  'mechanism',
  'retention',
  'measures',
  'systems',
  'source',
  'automatedDecisions',
  'assessment',
  'introducedOn',
  'reviewOn',
  'notes',
] as const;
export type Target = (typeof TARGETS)[number];

const BASIS =
  /(lawful|legal)(bas[ie]s|ground)|rechtsgrundlage|rechtsbasis|rechtma(ss)igkeit|erlaubnis|baselegale|basejuridique|liceite/;
const ABROAD =
  /thirdcountr|transfer|drittland|drittstaat|ausland|horsue|paystiers|outside(the|of)*e(u|ea)|ausserhalb(der|des)?e(u|wr)|international/;
const SPECIAL =
  /specialcategor|besonderen?r?(daten|personenbez\w*)?(kategorie|arten|daten)|sensibl|sensitive|art(icle|ikel)?9(?!\d)/;
const RECIPIENT =
  /recipient|empfanger|destinataire|sharedwith|weitergabe|offenlegung|zugriffsberechtigte|ubermittlung(en)?andritte$/;
const RETENTION =
  /retention|losch|aufbewahr|speicher(dauer|frist|ungsdauer)|conservation|erasure|deletion|storage(period|duration|years|time)/;
const ASSESSMENT = /impactassessment|dpia|dsfa|folgenabsch|aipd|analysedimpact/;
const PEOPLE =
  /individuals|datasubject|^subjects?$|^betroffene[nr]?$|betroffene[nr]?(person(?!enbez)|gruppe|kreis|kategor)|(kategorien?|kreis|gruppen?)(der|von)?betroffene[nr]?$|personen(gruppe|kreis|kategor)|depersonnes|personnesconcernees/;
const DATA =
  /personaldata|datacategor|(categories|types?)ofdata|datatypes?|^data(elements|fields|processed)?$|daten(kategorie|art|felder)|personenbezogene|daten$|donnees/;
const ACTIVITY =
  /verarbeitungs(tatigkeit|vorgang)|processingactivit|activityname|^nameof(the)?(processing|activity|process)|^(bezeichnung|name|benennung|titel)de[rs](ver(arbeitung|fahren)|tatigkeit|prozess)|verfahrens(name|bezeichnung)|prozessname|nomdutraitement|activitedetraitement/;

/**
 * In English, German and French, without case, accents or punctuation. The first row whose patterns all fit wins, so a
 * heading that only borrows another's word stands before it.
 */
const HEADINGS: [Target, ...RegExp[]][] = [
  ['notes', /^(notes?$|remarks?|comments?|bemerkung|anmerkung|kommentar|notiz|hinweise?$|anzahl|numberof|nombre)/],
  [
    'notes',
    /transferimpact|^tia|interests?assessment|interessenabwagung|privacynotice|informationspflicht|datenschutz(erklarung|hinweis)/,
  ],
  ['notes', ASSESSMENT, /required|needed|necessary|erforderlich|notwendig|notig|pflicht|requise|necessaire/],
  ['assessment', ASSESSMENT],
  [
    'contract',
    /avv|^dpa(?!\d)|avvertrag|auftragsverarbeitungsvertr|vertrag\w*(auftragsverarb|art28)|contractwith(the)?processor|process(or|ing)(contract|agreement)|contratdesoustrait|vertragsdatum|contract(date|signed)/,
  ],
  ['notes', /^(linkto|lienvers)|rights|rechte|droits|breach|panne|risiko|risk|status$/],
  [
    'notes',
    /^(datum(der)?|dateof(the)?)?(letzte|last|previous|derniere|zuletzt)|miseajour|geandert|aktualisier|updated|modified|gepruft|reviewedby|freigabe|approved/,
  ],
  [
    'notes',
    /datenschutzbeauftragt|dataprotectionofficer|^(dsb|dpo)|delegue|vertreter|representa|zweck(anderung|bindung)|schedule1|inaccordance|reasonsfor|loschverantw|system(verantw|owner)/,
  ],
  ['source', /sourceof|datasource|^source$|herkunft|quelle|provenance/],
  ['automatedDecisions', /automateddecision|automatisierte|profiling/],
  ['reviewOn', /^review(date|due|on|by)$|nextreview|nachste\w*(pruf|review|revision)|wiedervorlage|prochainerev/],
  ['introducedOn', /einfuhrung|eingefuhrt|introduc|startdate|^beginn|datedecreation|miseenoeuvre|miseenœuvre/],
  ['jointControllers', /jointcontroller|gemeinsame?r?verantwortlich|conjoint/],
  [
    'role',
    /^(unsere|our|eigene|dsgvo|gdpr)?(rolle|role)|controller(or)?processor|verantwortlicher(oder)?auftragsverarbeiter/,
  ],
  ['clients', /auftraggeber|onwhosebehalf|onbehalfof|^clientcontroller|pourlecompte/],
  ['entity', /^(gesellschaft|legalentity|entity|rechtstrager|entite(juridique)?)$/],
  ['measures', /(technical|security|organi[sz]ational)\w*safeguards/],
  ['mechanism', /safeguard|garantie|mechanism|art(icle|ikel)?4[5-9]/],
  ['mechanism', /grundlage|bas[ie]s|baselegale|instrument|absicherung/, new RegExp(`${ABROAD.source}|ubermittlung`)],
  ['legalBasis', BASIS, /art(icle|ikel)?6/],
  ['condition', new RegExp(`${BASIS.source}|condition|ausnahme|tatbestand|9(abs)?2`), SPECIAL],
  ['notes', BASIS, RETENTION],
  ['basisDetail', /^(legitimateinterest|berechtigte[sn]?interesse|interetlegitime)/],
  ['purposes', /^(purpose|zweck|finalite)/, BASIS],
  ['legalBasis', new RegExp(`${BASIS.source}|^art(icle|ikel)?6`)],
  ['recipients', RECIPIENT, /includ|einschlie|inkl|offengelegt|disclosed/],
  ['transfers', /(recipient|empfanger|destination|ziel)(country|location|land)|^(land|lander|country|countries|pays)$/],
  ['transferRecipient', /konkreten?datenempfanger/],
  ['transferRecipient', /^(names?(of|de[rs])?)?(the)?(recipient|empfanger|destinataire)/, ABROAD],
  ['transfers', ABROAD],
  ['retention', RETENTION],
  ['measures', /measures|massnahmen|^toms?($|gem|nach|art|verweis)|mesures|security|(daten|it)sicherheit/],
  ['recipients', RECIPIENT],
  [
    'processors',
    /^(names?(of|de[rs])|eingesetzte|externe|beteiligte|dienstleister)?(data)?(processors?|auftragsverarbeiter|soustraitants?)(name|art28\w*|dienstleister)?$/,
  ],
  ['recipients', /^(externe|eingesetzte)?(dienstleister|serviceproviders?|prestataires?|vendors?)$/],
  ['criminalData', /criminal|straftat|strafrecht|condamnation|art(icle|ikel)?10(?!\d)/],
  ['specialCategories', SPECIAL],
  ['purposes', /purpose|zweck|finalite|categoriesofprocessing|kategorien(von|der)verarbeitung/],
  ['notes', PEOPLE, /(und|and)(der|the|kategorien|categoriesof)*(personenbez|personaldata|daten)/],
  ['subjects', PEOPLE],
  [
    'systems',
    /^(eingesetzte[sn]?|genutzte|verwendete|betroffene|fides)?(it)?(system|software|anwendung(?!sbereich)|application|tools?)|eingesetztenverfahren|locationof|speicherort/,
  ],
  ['notes', /kontaktdaten(de|zu)|nameundkontakt|contactdetails/],
  ['data', DATA, /^(?!kontaktdaten$)/],
  [
    'department',
    /businessfunction|businessunit|department|abteilung|fachbereich|^bereich|geschaftsbereich|organisationseinheit|^service$/,
  ],
  ['owner', /owner|ansprechp|verantwortlicheperson|(prozess|fach)verantwortlich|zustandig|contact(person|name)/],
  [
    'reference',
    /^(lfd|laufende|vvt|vt|ropa|record|activity)?(nr|no|n|nummer|number|numero|id|ref|reference|referenz|nref)$|^(nr|nummer|id)(de[rs]|of)/,
  ],
  ['description', /^(kurz)?(beschreibung|description)/],
  ['name', ACTIVITY],
  [
    'name',
    /^(name|nom|titel|title|bezeichnung|benennung|verfahren|(geschafts)?prozess|process|processing|activity|tatigkeit|verarbeitung|traitement)$/,
  ],
];

const LONGEST_HEADING = 300;

export function targetOf(heading: string): Target | undefined {
  if (heading === '#') return 'reference';
  if (!heading || heading.length > LONGEST_HEADING) return undefined;
  // Brackets cite Art. 30 or give advice. They count only where the rest says nothing.
  for (const text of new Set([heading.replace(/\((?![^()]*Art\w*\.? ?(9|4\d)\b)[^()]*\)/g, ''), heading])) {
    const key = folded(text.replace(/^\d\d?(\.\d\d?)*[.)]? |^[a-z][.)] /i, ''));
    const spellings = [...new Set([key, key.replace(/([aou])e/g, '$1')])];
    const fits = (pattern: RegExp): boolean => spellings.some((spelling) => pattern.test(spelling));
    const target = HEADINGS.find(([, ...patterns]) => patterns.every(fits))?.[0];
    if (target) return target;
  }
  return undefined;
}

const ONCE: Target[] = ['name', 'reference', 'role', 'entity', 'owner', 'introducedOn', 'reviewOn'];

/** Of two columns for a field with room for one value, the second is kept as a note. */
export function proposeTargets(headings: string[]): Target[] {
  const targets = headings.map((heading) => targetOf(heading) ?? 'notes');
  const named = headings.findIndex((heading, at) => targets[at] === 'name' && ACTIVITY.test(folded(heading)));
  const first = (target: Target): number => (target === 'name' && named >= 0 ? named : targets.indexOf(target));
  return targets.map((target, at) => (ONCE.includes(target) && first(target) !== at ? 'notes' : target));
}

/** How many different things these cells name, taken as headings. */
export function scoreOf(cells: string[]): number {
  return new Set(cells.map(targetOf).filter((target) => target && target !== 'notes')).size;
}

const HEADER_DEPTH = 50;
const HEADER_WIDTH = 100;

/** The first row that names the most different things. Titles and group headings above it name fewer. */
export function findHeader(rows: string[][]): { index: number; score: number } {
  const top = rows.slice(0, HEADER_DEPTH).map((row) => row.filter(Boolean).slice(0, HEADER_WIDTH));
  const scores = top.map(scoreOf);
  const score = Math.max(0, ...scores);
  const widths = top.map((row) => row.length);
  return { index: Math.max(0, score > 1 ? scores.indexOf(score) : widths.indexOf(Math.max(...widths))), score };
}
