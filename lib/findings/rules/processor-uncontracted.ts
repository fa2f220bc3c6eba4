import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const processorUncontracted: Rule<'processor-uncontracted'> = {
  id: 'processor-uncontracted',
  kind: 'gap',
  severity: 'medium',
  onActivity: (context) => withGaps(context, 'processor-uncontracted', 'contract-ended'),
  texts: {
    name: ['Processor without a contract', 'Auftragsverarbeiter ohne Vertrag'],
    headline: [
      'A processor of {activity} has no valid contract on file',
      'Für einen Auftragsverarbeiter von {activity} ist kein gültiger Vertrag hinterlegt',
    ],
    why: [
      'A processor may handle personal data only under a contract that binds it to the controller.',
      'Ein Auftragsverarbeiter darf personenbezogene Daten nur auf Grundlage eines Vertrags verarbeiten, der ihn an den Verantwortlichen bindet.',
    ],
    touches: ['Art. 28(3)', 'Art. 28 Abs. 3'],
    closes: [
      'In the catalogue of recipients, enter the day on which it was signed, or attach it.',
      'Im Katalog der Empfänger das Datum des Abschlusses eintragen oder den Vertrag anhängen.',
    ],
  },
};
