import { found } from '@/lib/base/http-error';
import { type Bilingual, inLanguage, type Language } from '@/lib/language/languages';
import type { LegalBasis } from '@/lib/openlineage/legal-basis';
import type { ActivityRecord } from '../record/record';

/** Lists hold ids of the starter catalogue, apart from a retention period in words. */
export interface Template {
  name: Bilingual;
  purpose: Bilingual;
  basis: LegalBasis;
  /** The law or the interest. */
  detail?: Bilingual;
  /** A further purpose that a law imposes, and that law. */
  duty?: [purpose: Bilingual, law: Bilingual];
  subjects: string;
  data: string;
  special?: [category: string, condition: string][];
  recipients: string;
  retention: string | Bilingual;
}

const KEEPING_VOUCHERS: Template['duty'] = [
  ['Keeping vouchers and business letters', 'Aufbewahrung von Belegen und Geschäftsbriefen'],
  ['§ 257 HGB, § 147 AO', '§ 257 HGB, § 147 AO'],
];

const TEMPLATES: Record<string, Template> = {
  payroll: {
    name: ['Payroll', 'Lohn- und Gehaltsabrechnung'],
    purpose: ['Working out and paying wages', 'Berechnung und Zahlung des Entgelts'],
    basis: 'contract',
    duty: [
      [
        'Reporting and paying wage tax and social insurance contributions',
        'Meldung und Abführung von Lohnsteuer und Sozialabgaben',
      ],
      ['§§ 38, 41, 41a EStG; §§ 28a, 28e, 28f SGB IV', '§§ 38, 41, 41a EStG; §§ 28a, 28e, 28f SGB IV'],
    ],
    subjects: 'employee',
    data: 'name address birth official-id bank salary working-time religion health',
    special: [
      ['religious-or-philosophical-beliefs', 'b'],
      ['health', 'b'],
    ],
    recipients: 'hr accounting tax-office social-insurance banks',
    retention: 'payroll-accounts social-insurance-records vouchers',
  },
  recruiting: {
    name: ['Recruiting', 'Bewerbungsverfahren'],
    purpose: ['Choosing among applicants for a post', 'Auswahl unter den Bewerbungen auf eine Stelle'],
    basis: 'contract',
    subjects: 'applicant',
    data: 'name contact application communication',
    recipients: 'hr management works-council',
    retention: 'rejection',
  },
  personnel: {
    name: ['Personnel files', 'Personalakten'],
    purpose: ['Managing the employment relationship', 'Durchführung des Beschäftigungsverhältnisses'],
    basis: 'contract',
    subjects: 'employee former-employee',
    data: 'name contact address birth identifier employment salary',
    recipients: 'hr management',
    retention: 'limitation',
  },
  time: {
    name: ['Time recording', 'Arbeitszeiterfassung'],
    purpose: ['Recording working hours and absences', 'Erfassung von Arbeits- und Fehlzeiten'],
    basis: 'legal-obligation',
    detail: ['§ 3(2) no. 1 ArbSchG, § 16(2) ArbZG', '§ 3 Abs. 2 Nr. 1 ArbSchG, § 16 Abs. 2 ArbZG'],
    subjects: 'employee',
    data: 'name identifier working-time',
    recipients: 'hr management',
    retention: ['At least 2 years, § 16(2) ArbZG', 'Mindestens 2 Jahre, § 16 Abs. 2 ArbZG'],
  },
  training: {
    name: ['Staff training', 'Fortbildung'],
    purpose: ['Planning training and keeping proof of it', 'Planung und Nachweis von Schulungen'],
    basis: 'contract',
    subjects: 'employee',
    data: 'name identifier employment',
    recipients: 'hr management',
    retention: 'leaving',
  },
  expenses: {
    name: ['Travel and expenses', 'Reisekosten und Auslagen'],
    purpose: ['Booking business travel and refunding expenses', 'Buchung von Dienstreisen und Erstattung von Auslagen'],
    basis: 'contract',
    duty: KEEPING_VOUCHERS,
    subjects: 'employee',
    data: 'name bank financial location',
    recipients: 'accounting management banks',
    retention: 'vouchers',
  },
  accounting: {
    name: ['Accounting', 'Finanzbuchhaltung'],
    purpose: ['Keeping the books and invoicing', 'Buchführung und Rechnungsstellung'],
    basis: 'legal-obligation',
    detail: ['§ 238 HGB, § 140 AO', '§ 238 HGB, § 140 AO'],
    subjects: 'customer supplier',
    data: 'name address bank financial contract',
    recipients: 'accounting advisers tax-office banks',
    retention: 'books vouchers letters',
  },
  orders: {
    name: ['Orders and delivery', 'Auftragsabwicklung'],
    purpose: ['Taking and fulfilling orders', 'Annahme und Erfüllung von Bestellungen'],
    basis: 'contract',
    duty: KEEPING_VOUCHERS,
    subjects: 'customer',
    data: 'name contact address contract financial',
    recipients: 'sales accounting carriers banks',
    retention: 'letters vouchers',
  },
  support: {
    name: ['Customer service', 'Kundenservice'],
    purpose: ['Answering questions and complaints', 'Bearbeitung von Anfragen und Beschwerden'],
    basis: 'contract',
    subjects: 'customer prospect',
    data: 'name contact contract communication',
    recipients: 'sales',
    retention: 'limitation',
  },
  suppliers: {
    name: ['Purchasing', 'Einkauf und Lieferanten'],
    purpose: ['Dealing with suppliers', 'Pflege der Beziehungen zu Lieferanten'],
    basis: 'legitimate-interest',
    detail: [
      'Reaching the right person at a business partner',
      'Erreichbarkeit der zuständigen Person beim Geschäftspartner',
    ],
    subjects: 'supplier',
    data: 'name contact communication',
    recipients: 'accounting management',
    retention: 'letters',
  },
  newsletter: {
    name: ['Newsletter', 'Newsletter'],
    purpose: ['Sending news and offers by email', 'Versand von Neuigkeiten und Angeboten per E-Mail'],
    basis: 'consent',
    subjects: 'subscriber',
    data: 'name contact consent-record',
    recipients: 'sales',
    retention: 'withdrawal',
  },
  website: {
    name: ['Website', 'Website'],
    purpose: ['Delivering the website and keeping it secure', 'Bereitstellung und Absicherung der Website'],
    basis: 'legitimate-interest',
    detail: ['Finding faults and warding off attacks', 'Fehlersuche und Abwehr von Angriffen'],
    subjects: 'website-visitor',
    data: 'online-id usage',
    recipients: 'it',
    retention: ['7 days', '7 Tage'],
  },
  video: {
    name: ['Video surveillance', 'Videoüberwachung'],
    purpose: ['Protecting the premises', 'Schutz des Betriebsgeländes'],
    basis: 'legitimate-interest',
    detail: [
      'Preventing and investigating theft and damage',
      'Verhinderung und Aufklärung von Diebstahl und Sachbeschädigung',
    ],
    subjects: 'employee visitor',
    data: 'image',
    recipients: 'management law-enforcement',
    retention: ['3 days', '3 Tage'],
  },
  accounts: {
    name: ['IT accounts and access', 'IT-Konten und Berechtigungen'],
    purpose: ['Providing and securing workplace IT', 'Bereitstellung und Absicherung der Arbeitsplatz-IT'],
    basis: 'legitimate-interest',
    detail: ['Network and information security', 'Netz- und Informationssicherheit'],
    subjects: 'employee',
    data: 'name identifier credentials usage online-id',
    recipients: 'it',
    retention: 'leaving',
  },
  whistleblowing: {
    name: ['Whistleblowing channel', 'Interne Meldestelle'],
    purpose: [
      'Receiving and following up reports of misconduct',
      'Entgegennahme und Prüfung von Hinweisen auf Verstöße',
    ],
    basis: 'legal-obligation',
    detail: ['§§ 10, 12 HinSchG', '§§ 10, 12 HinSchG'],
    subjects: 'whistleblower',
    data: 'name contact communication',
    recipients: 'advisers law-enforcement',
    retention: [
      '3 years from the end of the procedure, § 11(5) HinSchG',
      '3 Jahre ab Abschluss des Verfahrens, § 11 Abs. 5 HinSchG',
    ],
  },
  requests: {
    name: ['Data subjects’ requests', 'Betroffenenanfragen'],
    purpose: [
      'Answering requests for access, erasure and other rights',
      'Bearbeitung von Anträgen auf Auskunft, Löschung und weitere Rechte',
    ],
    basis: 'legal-obligation',
    detail: ['Art. 12 to 22 GDPR', 'Art. 12 bis 22 DSGVO'],
    subjects: 'customer employee applicant',
    data: 'name contact communication',
    recipients: 'management advisers',
    retention: 'limitation',
  },
};

export function listTemplates(language: Language): { id: string; name: string }[] {
  return Object.entries(TEMPLATES).map(([id, { name }]) => ({ id, name: inLanguage(name, language) }));
}

export const templateOf = (id: string): Template =>
  found(new Map(Object.entries(TEMPLATES)).get(id), 'notFound.template');

/** Transfers and measures stay unanswered: no template can know them. */
export function fromTemplate(template: Template, language: Language): Partial<ActivityRecord> & { name: string } {
  const { name, purpose, basis, detail, duty, subjects, data, special, recipients, retention } = template;
  const text = (value: Bilingual): string => inLanguage(value, language);
  const periods = typeof retention === 'string' ? retention.split(' ') : [text(retention)];
  return {
    name: text(name),
    purposes: [
      { purpose: text(purpose), legalBasis: basis, basisDetail: detail ? text(detail) : null },
      ...(duty ? [{ purpose: text(duty[0]), legalBasis: 'legal-obligation', basisDetail: text(duty[1]) }] : []),
    ],
    subjects: subjects.split(' ').map((subject) => ({ subject })),
    data: data.split(' ').map((category) => ({ category, subjects: [] })),
    specialCategories:
      special?.map(([category, condition]) => ({ special: category, condition, detail: null })) ?? null,
    recipients: recipients.split(' ').map((recipient) => ({ recipient, detail: null })),
    retention: periods.map((period) => ({ period, category: null, trigger: null, reason: null })),
  };
}
