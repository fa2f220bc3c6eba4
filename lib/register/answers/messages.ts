import type { Bilingual } from '@/lib/language/languages';

export default {
  'source.declared': ['declared', 'angegeben'],
  'source.reported': ['reported', 'gemeldet'],
  'source.suggested': ['suggested', 'vermutet'],
  'sheet.processors': ['Processors', 'Auftragsverarbeiter'],
  'answers.holds': ['Holds', 'Enthält'],
  'answers.impersonal': ['No personal data', 'Keine personenbezogenen Daten'],
  'unknown.unclassified': [
    'Nobody has classified the data in {count, plural, one {one dataset} other {# datasets}}: {names}',
    'Für {count, plural, one {einen Datenbestand} other {# Datenbestände}} hat niemand die Datenkategorien angegeben: {names}',
  ],
  'unknown.unplaced': [
    'Nobody has said whose data {count, plural, one {one dataset holds} other {# datasets hold}}: {names}',
    'Für {count, plural, one {einen Datenbestand} other {# Datenbestände}} hat niemand die betroffenen Personen angegeben: {names}',
  ],
  'unknown.unassigned': [
    'No activity gives the purpose of {count, plural, one {one dataset} other {# datasets}}: {names}',
    'Für {count, plural, one {einen Datenbestand} other {# Datenbestände}} nennt keine Tätigkeit den Zweck: {names}',
  ],
  'unknown.unanswered': [
    'People, data or recipients are not fully answered for {count, plural, one {one activity} other {# activities}}: {names}',
    'Für {count, plural, one {eine Tätigkeit} other {# Tätigkeiten}} sind Personen, Daten oder Empfänger nicht vollständig angegeben: {names}',
  ],
} as const satisfies Record<string, Bilingual>;
