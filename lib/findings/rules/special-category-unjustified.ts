import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const specialCategoryUnjustified: Rule<'special-category-unjustified'> = {
  id: 'special-category-unjustified',
  kind: 'gap',
  severity: 'high',
  onActivity: (context) => withGaps(context, 'special-category-unjustified', 'criminal-data-unjustified'),
  texts: {
    name: ['Sensitive data without a condition', 'Sensible Daten ohne Ausnahmetatbestand'],
    headline: [
      '{activity} processes sensitive data and names no condition for it',
      '{activity} verarbeitet sensible Daten und nennt dafür keinen Ausnahmetatbestand',
    ],
    why: [
      'Processing such data is prohibited unless a condition applies, on top of the legal basis.',
      'Die Verarbeitung solcher Daten ist untersagt, wenn nicht zusätzlich zur Rechtsgrundlage eine Ausnahme greift.',
    ],
    touches: ['Art. 9(2) and Art. 10', 'Art. 9 Abs. 2 und Art. 10'],
    closes: [
      'Name the condition or the law in the record, or stop processing the data.',
      'Die Ausnahme oder das Gesetz im Eintrag nennen oder die Verarbeitung einstellen.',
    ],
  },
};
