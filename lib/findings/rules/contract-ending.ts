import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const contractEnding: Rule<'contract-ending'> = {
  id: 'contract-ending',
  kind: 'gap',
  severity: 'low',
  onActivity: (context) => withGaps(context, 'contract-ending'),
  texts: {
    name: ['Contract about to end', 'Vertrag läuft aus'],
    headline: [
      'A processor’s contract for {activity} ends soon',
      'Der Vertrag eines Auftragsverarbeiters von {activity} endet bald',
    ],
    why: [
      'After that day the processor may no longer have the data.',
      'Danach darf der Auftragsverarbeiter die Daten nicht mehr haben.',
    ],
    touches: ['Art. 28(3)', 'Art. 28 Abs. 3'],
    closes: [
      'Renew it and enter the new end, or have the data returned or erased.',
      'Den Vertrag verlängern und das neue Ende eintragen, oder die Daten zurückgeben oder löschen lassen.',
    ],
  },
};
