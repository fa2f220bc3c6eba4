import { expect, it } from 'vitest';
import { proposeTargets } from './headings';

const HEADINGS = {
  name: ['Verarbeitungstätigkeit', 'Bezeichnung des Verfahrens', 'Processing activity', 'Nom du traitement', 'Name'],
  reference: ['Lfd. Nr.', '#', 'N° / RÉF', 'ID'],
  role: ['Rolle', 'Controller / Processor'],
  purposes: ['Zwecke der Verarbeitung (Art. 30 Abs. 1 S. 2 lit. b)', '2. Zweck', 'Finalité'],
  legalBasis: ['Rechtsgrundlage (Art. 6 / Art. 9)', 'Lawful basis', 'Rechtsgrundlage(n)', 'Base légale'],
  condition: ['Rechtsgrundlage für besondere Kategorien', 'Ausnahme nach Art. 9 Abs. 2', 'Rechtsgrundlage (Art. 9)'],
  subjects: [
    'Betroffene',
    'Kreis der Betroffenen',
    'Beschreibung der Kategorien betroffener Personen',
    'Data subjects',
  ],
  data: ['Betroffene Daten', 'Datenarten', 'Kategorien personenbezogener Daten', 'Types of data'],
  specialCategories: ['Besondere Kategorien personenbezogener Daten', 'Art. 9 Daten', 'Sensitive data'],
  recipients: ['Empfaenger', 'Recipients, including those in third countries', 'Dienstleister'],
  processors: ['Auftragsverarbeiter', 'Name of processor'],
  contract: ['AVV vom', 'Datum AV-Vertrag', 'DPA signed'],
  transfers: ['Übermittlung in Drittländer', 'Transfers outside the EEA', 'Drittland (ja/nein)'],
  transferRecipient: ['Empfänger im Drittland'],
  mechanism: ['Legal basis for the transfer', 'Grundlage der Übermittlung', 'Geeignete Garantien'],
  retention: ['Löschfristen', 'Fristen für die Löschung der verschiedenen Datenkategorien', 'Speicherdauer'],
  measures: ['TOM', 'Security safeguards', 'Technische und organisatorische Maßnahmen (TOM) gemäß Art. 32'],
  systems: ['Betroffene Systeme', 'Software'],
  assessment: ['DSFA durchgeführt am', 'DPIA status'],
  source: ['Herkunft der Daten'],
  reviewOn: ['Nächste Überprüfung', 'Next review date'],
  notes: [
    'Betroffenenrechte',
    'Anzahl Betroffene',
    'Data subject rights',
    'Letzte Prüfung',
    'Date of last review',
    'Reviewed by',
    'Rechtsgrundlage der Aufbewahrung',
    'DSFA erforderlich?',
    'Transfer impact assessment',
    'Name und Kontaktdaten des Verantwortlichen',
    'Zweckänderung',
  ],
};

it.each(Object.entries(HEADINGS))('proposes %s', (target, headings) => {
  for (const heading of headings) expect.soft(proposeTargets([heading]), heading).toEqual([target]);
});

it('takes one column for the name, and the more telling one', () =>
  expect(proposeTargets(['Prozess', 'Verarbeitungstätigkeit'])).toEqual(['notes', 'name']));
