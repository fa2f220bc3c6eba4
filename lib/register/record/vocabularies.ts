import { type Bilingual, inLanguage, type Language } from '@/lib/language/languages';
import type { LegalBasis } from '@/lib/openlineage/legal-basis';

const legalBasis: Record<LegalBasis, Bilingual> = {
  consent: ['Consent, Art. 6(1)(a)', 'Einwilligung, Art. 6 Abs. 1 lit. a'],
  contract: ['Contract, Art. 6(1)(b)', 'Vertrag, Art. 6 Abs. 1 lit. b'],
  'legal-obligation': ['Legal obligation, Art. 6(1)(c)', 'Rechtliche Verpflichtung, Art. 6 Abs. 1 lit. c'],
  'vital-interests': ['Vital interests, Art. 6(1)(d)', 'Lebenswichtige Interessen, Art. 6 Abs. 1 lit. d'],
  'public-task': ['Public task, Art. 6(1)(e)', 'Öffentliche Aufgabe, Art. 6 Abs. 1 lit. e'],
  'legitimate-interest': ['Legitimate interest, Art. 6(1)(f)', 'Berechtigtes Interesse, Art. 6 Abs. 1 lit. f'],
};

/** The law's closed lists. Forms, the API, spreadsheets and the PDF all take their values and labels from here. */
const VOCABULARIES = {
  legalBasis,
  role: {
    controller: ['Controller, Art. 30(1)', 'Verantwortlicher, Art. 30 Abs. 1'],
    processor: ['Processor, Art. 30(2)', 'Auftragsverarbeiter, Art. 30 Abs. 2'],
  },
  specialCategory: {
    'racial-or-ethnic-origin': ['Racial or ethnic origin', 'Rassische und ethnische Herkunft'],
    'political-opinions': ['Political opinions', 'Politische Meinungen'],
    'religious-or-philosophical-beliefs': [
      'Religious or philosophical beliefs',
      'Religiöse oder weltanschauliche Überzeugungen',
    ],
    'trade-union-membership': ['Trade union membership', 'Gewerkschaftszugehörigkeit'],
    genetic: ['Genetic data', 'Genetische Daten'],
    biometric: ['Biometric data', 'Biometrische Daten'],
    health: ['Health data', 'Gesundheitsdaten'],
    'sex-life-or-orientation': ['Sex life or sexual orientation', 'Sexualleben oder sexuelle Orientierung'],
  },
  condition: {
    a: ['Explicit consent, Art. 9(2)(a)', 'Ausdrückliche Einwilligung, Art. 9 Abs. 2 lit. a'],
    b: ['Employment and social security law, Art. 9(2)(b)', 'Arbeits- und Sozialrecht, Art. 9 Abs. 2 lit. b'],
    c: ['Vital interests, Art. 9(2)(c)', 'Lebenswichtige Interessen, Art. 9 Abs. 2 lit. c'],
    d: ['Not-for-profit body, Art. 9(2)(d)', 'Organisation ohne Gewinnerzielungsabsicht, Art. 9 Abs. 2 lit. d'],
    e: ['Made public by the person, Art. 9(2)(e)', 'Von der Person öffentlich gemacht, Art. 9 Abs. 2 lit. e'],
    f: ['Legal claims, Art. 9(2)(f)', 'Rechtsansprüche, Art. 9 Abs. 2 lit. f'],
    g: ['Substantial public interest, Art. 9(2)(g)', 'Erhebliches öffentliches Interesse, Art. 9 Abs. 2 lit. g'],
    h: ['Health or social care, Art. 9(2)(h)', 'Gesundheits- oder Sozialbereich, Art. 9 Abs. 2 lit. h'],
    i: ['Public health, Art. 9(2)(i)', 'Öffentliche Gesundheit, Art. 9 Abs. 2 lit. i'],
    j: ['Archiving, research or statistics, Art. 9(2)(j)', 'Archiv, Forschung oder Statistik, Art. 9 Abs. 2 lit. j'],
  },
  mechanism: {
    adequacy: ['Adequacy decision, Art. 45', 'Angemessenheitsbeschluss, Art. 45'],
    'data-privacy-framework': ['Data Privacy Framework, Art. 45', 'Data Privacy Framework, Art. 45'],
    'standard-clauses': [
      'Standard contractual clauses, Art. 46(2)(c)',
      'Standardvertragsklauseln, Art. 46 Abs. 2 lit. c',
    ],
    'other-safeguards': ['Other appropriate safeguards, Art. 46', 'Andere geeignete Garantien, Art. 46'],
    'binding-corporate-rules': [
      'Binding corporate rules, Art. 47',
      'Verbindliche interne Datenschutzvorschriften, Art. 47',
    ],
    derogation: ['Derogation, Art. 49', 'Ausnahme, Art. 49'],
  },
  recipientType: {
    internal: ['Internal', 'Intern'],
    external: ['External', 'Extern'],
    processor: ['Processor', 'Auftragsverarbeiter'],
  },
  interval: {
    P3M: ['Every 3 months', 'Alle 3 Monate'],
    P6M: ['Every 6 months', 'Alle 6 Monate'],
    P1Y: ['Every year', 'Jährlich'],
    P2Y: ['Every 2 years', 'Alle 2 Jahre'],
    P3Y: ['Every 3 years', 'Alle 3 Jahre'],
  },
  screeningResult: {
    needed: ['An impact assessment is needed', 'Eine Folgenabschätzung ist nötig'],
    'not-needed': ['No impact assessment is needed', 'Keine Folgenabschätzung nötig'],
  },
  criterion: {
    'art35-profiling': [
      'Extensive profiling that significant decisions rest on, Art. 35(3)(a)',
      'Umfassendes Profiling als Grundlage erheblicher Entscheidungen, Art. 35 Abs. 3 lit. a',
    ],
    'art35-special-data': [
      'Art. 9 or Art. 10 data on a large scale, Art. 35(3)(b)',
      'Umfangreiche Daten nach Art. 9 oder Art. 10, Art. 35 Abs. 3 lit. b',
    ],
    'art35-public-area': [
      'Systematic large-scale monitoring of a public area, Art. 35(3)(c)',
      'Systematische umfangreiche Überwachung öffentlicher Bereiche, Art. 35 Abs. 3 lit. c',
    ],
    'art35-list': [
      'On the supervisory authority’s list, Art. 35(4)',
      'Auf der Muss-Liste der Aufsichtsbehörde, Art. 35 Abs. 4',
    ],
    scoring: ['Evaluation or scoring', 'Bewerten oder Einstufen'],
    'automated-decisions': ['Automated decisions with legal effect', 'Automatisierte Entscheidungen mit Rechtswirkung'],
    monitoring: ['Systematic monitoring', 'Systematische Überwachung'],
    'sensitive-data': ['Sensitive or highly personal data', 'Vertrauliche oder höchst persönliche Daten'],
    'large-scale': ['Processing on a large scale', 'Verarbeitung in großem Umfang'],
    combining: ['Matching or combining data sets', 'Abgleichen oder Zusammenführen von Datensätzen'],
    'vulnerable-people': ['Vulnerable people', 'Schutzbedürftige Personen'],
    'new-technology': ['New technology', 'Neue Technologie'],
    barring: [
      'Bars people from a right, service or contract',
      'Hindert Personen an einem Recht, einer Leistung oder einem Vertrag',
    ],
  },
} satisfies Record<string, Record<string, Bilingual>>;

export type Vocabulary = keyof typeof VOCABULARIES;

export function valuesOf(vocabulary: Vocabulary): string[] {
  return Object.keys(VOCABULARIES[vocabulary]);
}

/** A value outside the list is shown as it was sent. */
export function labelOf(vocabulary: Vocabulary, value: string, language: Language): string {
  const labels: Record<string, Bilingual> = VOCABULARIES[vocabulary];
  return Object.hasOwn(labels, value) ? inLanguage(labels[value] as Bilingual, language) : value;
}

export function optionsOf(vocabulary: Vocabulary, language: Language): { value: string; label: string }[] {
  return valuesOf(vocabulary).map((value) => ({ value, label: labelOf(vocabulary, value, language) }));
}

/** The starter catalogue's category of data under Art. 10. */
export const CRIMINAL = 'criminal';
