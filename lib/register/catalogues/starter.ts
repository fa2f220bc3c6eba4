import type { CatalogueKind } from '../record/fields';
import { type CatalogueEntry, type CatalogueValues, catalogueValuesSchema } from './entry';

type Starter = [id: string, english: string, german: string, more?: Partial<CatalogueValues>];

const also = (...aliases: string[]): Partial<CatalogueValues> => ({ aliases });
const internal = { recipientType: 'internal' };
const external = { recipientType: 'external' };

const STARTERS: Record<CatalogueKind, Starter[]> = {
  subject: [
    ['customer', 'Customers', 'Kunden', also('Kundschaft')],
    ['prospect', 'Prospects', 'Interessenten', also('prospective customers')],
    [
      'employee',
      'Employees',
      'Beschäftigte',
      also(
        'staff',
        'staff members',
        'Mitarbeiter',
        'Mitarbeitende',
        'Arbeitnehmer',
        'Arbeitnehmende',
        'Angestellte',
        'Belegschaft',
        'salariés',
      ),
    ],
    [
      'former-employee',
      'Former employees',
      'Ehemalige Beschäftigte',
      also(
        'former staff',
        'ehemalige Mitarbeiter',
        'ehemalige Mitarbeitende',
        'ehemalige Arbeitnehmer',
        'anciens salariés',
      ),
    ],
    ['applicant', 'Applicants', 'Bewerbende', also('candidates', 'job applicant', 'Bewerber', 'Stellenbewerber')],
    ['supplier', 'Contacts at suppliers', 'Ansprechpersonen bei Lieferanten'],
    ['subscriber', 'Newsletter subscribers', 'Newsletter-Abonnenten'],
    ['website-visitor', 'Website visitors', 'Website-Besucher', also('Webseitenbesucher', 'Besucher der Website')],
    ['visitor', 'Visitors to the premises', 'Besucher'],
    ['whistleblower', 'People who report, or are named in a report', 'Hinweisgebende und benannte Personen'],
    ['child', 'Children', 'Kinder'],
  ],
  data: [
    ['name', 'Names', 'Namen', also('Name')],
    ['contact', 'Contact details', 'Kontaktdaten', also('contact data')],
    ['address', 'Postal addresses', 'Anschriften', also('Adressdaten', 'Anschrift', 'postal address')],
    ['birth', 'Date and place of birth', 'Geburtsdaten'],
    [
      'demographic',
      'Gender, age, nationality and family status',
      'Geschlecht, Alter, Staatsangehörigkeit und Familienstand',
    ],
    ['identifier', 'Customer and staff numbers', 'Kunden- und Personalnummern'],
    ['official-id', 'Tax, social security and ID numbers', 'Steuer-, Sozialversicherungs- und Ausweisnummern'],
    ['bank', 'Bank and card details', 'Bank- und Kartendaten'],
    ['financial', 'Payment and transaction data', 'Zahlungs- und Umsatzdaten'],
    ['contract', 'Contract and order data', 'Vertrags- und Bestelldaten'],
    ['salary', 'Pay data', 'Entgeltdaten', also('Gehaltsdaten')],
    ['employment', 'Employment history', 'Daten zum Beschäftigungsverhältnis'],
    ['working-time', 'Working hours and absences', 'Arbeits- und Fehlzeiten'],
    ['application', 'Application documents', 'Bewerbungsunterlagen'],
    ['communication', 'Correspondence', 'Korrespondenz'],
    ['usage', 'Usage and log data', 'Nutzungs- und Protokolldaten'],
    ['online-id', 'IP addresses and device identifiers', 'IP-Adressen und Gerätekennungen'],
    ['credentials', 'Sign-in data', 'Zugangsdaten'],
    ['location', 'Location data', 'Standortdaten'],
    ['image', 'Photos and video', 'Foto- und Videoaufnahmen'],
    ['score', 'Scores and ratings', 'Bewertungen und Scorewerte'],
    ['consent-record', 'Records of consent', 'Einwilligungsnachweise'],
    [
      'health',
      'Health data',
      'Gesundheitsdaten',
      { special: 'health', aliases: ['Health', 'medical', 'Gesundheit', 'données de santé'] },
    ],
    [
      'religion',
      'Religious affiliation',
      'Religionszugehörigkeit',
      { special: 'religious-or-philosophical-beliefs', aliases: ['Religion', 'Konfession'] },
    ],
    ['union', 'Trade union membership', 'Gewerkschaftszugehörigkeit', { special: 'trade-union-membership' }],
    ['ethnicity', 'Ethnic origin', 'Ethnische Herkunft', { special: 'racial-or-ethnic-origin' }],
    ['biometric', 'Biometric data', 'Biometrische Daten', { special: 'biometric' }],
    ['criminal', 'Convictions and offences (Art. 10)', 'Verurteilungen und Straftaten (Art. 10)'],
    ['personal', 'Other personal data', 'Sonstige personenbezogene Daten'],
  ],
  recipient: [
    ['hr', 'Human resources', 'Personalabteilung', internal],
    ['accounting', 'Accounting', 'Buchhaltung', internal],
    ['management', 'Managers concerned', 'Zuständige Führungskräfte', internal],
    ['it', 'IT administration', 'IT-Administration', internal],
    ['sales', 'Sales and customer service', 'Vertrieb und Kundenservice', internal],
    ['works-council', 'Works council', 'Betriebsrat', internal],
    ['tax-office', 'Tax authorities', 'Finanzbehörden', { ...external, aliases: ['Finanzamt'] }],
    ['social-insurance', 'Social insurance bodies', 'Sozialversicherungsträger', external],
    ['banks', 'Banks and payment providers', 'Banken und Zahlungsdienstleister', external],
    [
      'advisers',
      'Tax advisers, auditors and lawyers',
      'Steuerberatung, Wirtschaftsprüfung und Rechtsberatung',
      external,
    ],
    ['carriers', 'Carriers', 'Versanddienstleister', external],
    ['law-enforcement', 'Police and courts', 'Polizei und Gerichte', external],
  ],
  system: [
    ['paper', 'Paper files', 'Papierakten'],
    ['email', 'Email and calendar', 'E-Mail und Kalender'],
    ['file-share', 'File storage', 'Dateiablage'],
  ],
  measure: [
    ['access-roles', 'Access by role, reviewed regularly', 'Rollenbasierte Berechtigungen mit regelmäßiger Prüfung'],
    ['mfa', 'Multi-factor sign-in', 'Mehr-Faktor-Anmeldung'],
    ['encryption-transit', 'Encryption in transit', 'Transportverschlüsselung'],
    ['encryption-rest', 'Encryption at rest', 'Verschlüsselte Speicherung'],
    ['pseudonymisation', 'Pseudonymisation', 'Pseudonymisierung', also('Pseudonymization')],
    ['logging', 'Logging of access and changes', 'Protokollierung von Zugriffen und Änderungen'],
    ['backup', 'Backups with tested restores', 'Datensicherung mit erprobter Wiederherstellung'],
    ['premises', 'Locked rooms and cabinets', 'Zutrittsschutz für Räume und Schränke'],
    ['training', 'Staff trained and bound to confidentiality', 'Schulung und Verpflichtung auf Vertraulichkeit'],
    ['deletion', 'Scheduled deletion', 'Löschroutinen'],
    ['testing', 'Regular tests of these measures', 'Regelmäßige Überprüfung der Maßnahmen'],
  ],
  retention: [
    [
      'books',
      'Books and annual accounts: 10 years from the end of the calendar year, § 147 AO',
      'Bücher und Abschlüsse: 10 Jahre ab Ende des Kalenderjahres, § 147 AO',
    ],
    [
      'vouchers',
      'Accounting vouchers: 8 years from the end of the calendar year, § 147 AO',
      'Buchungsbelege: 8 Jahre ab Ende des Kalenderjahres, § 147 AO',
    ],
    [
      'vouchers-finance',
      'Accounting vouchers at banks, insurers and investment firms: 10 years from the end of the calendar year, § 257(4) HGB',
      'Buchungsbelege bei Banken, Versicherern und Wertpapierinstituten: 10 Jahre ab Ende des Kalenderjahres, § 257 Abs. 4 HGB',
    ],
    [
      'payroll-accounts',
      'Payroll accounts: to the end of the sixth calendar year after the last payment entered, § 41(1) EStG',
      'Lohnkonten: bis zum Ende des sechsten Kalenderjahres nach der letzten eingetragenen Lohnzahlung, § 41 Abs. 1 EStG',
    ],
    [
      'social-insurance-records',
      'Social insurance records: to the end of the calendar year after the last audit, § 28f(1) SGB IV',
      'Entgeltunterlagen zur Sozialversicherung: bis zum Ende des Kalenderjahres nach der letzten Prüfung, § 28f Abs. 1 SGB IV',
    ],
    [
      'letters',
      'Business letters: 6 years from the end of the calendar year, § 147 AO',
      'Geschäftsbriefe: 6 Jahre ab Ende des Kalenderjahres, § 147 AO',
    ],
    [
      'limitation',
      'Until claims are time-barred: 3 years from the end of the year, §§ 195, 199 BGB',
      'Bis zur Verjährung: 3 Jahre ab Jahresende, §§ 195, 199 BGB',
    ],
    [
      'rejection',
      '6 months from the rejection, to answer claims under § 15 AGG',
      '6 Monate ab Absage, zur Abwehr von Ansprüchen nach § 15 AGG',
    ],
    ['withdrawal', 'Until consent is withdrawn', 'Bis zum Widerruf der Einwilligung'],
    ['leaving', 'Until the employment ends', 'Bis zum Ende des Beschäftigungsverhältnisses'],
  ],
};

/** By entry: words that point to it, and are narrower or vaguer than its name. Its id is one too. */
export const TAG_WORDS: Map<string, string[]> = new Map(
  Object.entries({
    'subject/supplier': ['Lieferanten'],
    'data/name': ['identity'],
    'data/bank': ['bank details', 'Bankdaten', 'Bankverbindung'],
    'data/financial': ['transaction', 'payment'],
    'data/contract': ['Vertragsdaten'],
    'data/usage': ['behavioural', 'behavioral'],
    'data/criminal': ['criminal record', 'Vorstrafen'],
  }),
);

export const STARTER_CATALOGUE: CatalogueEntry[] = Object.entries(STARTERS).flatMap(([kind, starters]) =>
  starters.map(([id, name, nameDe, more]) => ({
    ...(catalogueValuesSchema.parse({ name, nameDe, ...more }) as CatalogueValues),
    kind: kind as CatalogueKind,
    id,
    formerIds: [],
    revision: 0,
    stated: null,
  })),
);
