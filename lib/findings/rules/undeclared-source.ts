import { fullName } from '@/lib/openlineage/naming';
import type { Rule } from '../rule';

export const undeclaredSource: Rule<'undeclared-source'> = {
  id: 'undeclared-source',
  kind: 'drift',
  severity: 'high',
  onDataset({ dataset, activityId, undeclared, inWords }) {
    const details = inWords(() => undeclared.slice(0, 100).map((path) => path.map(fullName).join(' → ')));
    return undeclared.length > 0 ? [{ subject: { dataset }, activityId, details }] : [];
  },
  texts: {
    name: ['Undeclared source', 'Nicht erlaubte Quelle'],
    headline: [
      'A source that is not on its list feeds {subject}',
      'Eine Quelle, die nicht auf seiner Liste steht, speist {subject}',
    ],
    why: [
      'The dataset was published on the promise that only certain sources feed it.',
      'Der Datenbestand wurde mit der Zusage veröffentlicht, dass nur bestimmte Quellen ihn speisen.',
    ],
    touches: [
      'Purpose limitation and data minimisation, Art. 5(1)(b) and (c)',
      'Zweckbindung und Datenminimierung, Art. 5 Abs. 1 lit. b und c',
    ],
    closes: [
      'Add the source to the dataset’s list, or stop the flow and purge what came by it.',
      'Die Quelle in die Liste aufnehmen oder den Fluss beenden und das Eingeflossene entfernen.',
    ],
  },
};
