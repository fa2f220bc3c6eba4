import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const transferUnassessed: Rule<'transfer-unassessed'> = {
  id: 'transfer-unassessed',
  kind: 'gap',
  severity: 'low',
  onActivity: (context) => withGaps(context, 'transfer-unassessed', 'sub-processor-unplaced'),
  texts: {
    name: ['Transfer not assessed', 'Übermittlung nicht bewertet'],
    headline: [
      'Where the data of {activity} goes has not been assessed',
      'Wohin die Daten aus {activity} gehen, ist nicht bewertet',
    ],
    why: [
      'Contractual safeguards hold only where the destination’s law lets them, and that needs the destination to be known.',
      'Vertragliche Garantien tragen nur, wenn das Recht des Ziellands es zulässt. Dazu muss das Zielland bekannt sein.',
    ],
    touches: ['Art. 44 and 46; CJEU C-311/18', 'Art. 44 und 46; EuGH C-311/18'],
    closes: [
      'In the catalogue of recipients, enter the country and the day of the assessment, or attach it.',
      'Im Katalog der Empfänger das Land und das Datum der Bewertung eintragen oder die Bewertung anhängen.',
    ],
  },
};
