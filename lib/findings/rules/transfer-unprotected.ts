import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const transferUnprotected: Rule<'transfer-unprotected'> = {
  id: 'transfer-unprotected',
  kind: 'gap',
  severity: 'high',
  onActivity: (context) =>
    withGaps(context, 'transfer-unprotected', 'transfer-inadequate', 'transfer-unlisted', 'transfer-onward'),
  texts: {
    name: ['Unprotected transfer', 'Ungeschützte Übermittlung'],
    headline: [
      'Data of {activity} leaves the EEA without a mechanism that holds',
      'Daten aus {activity} verlassen den EWR ohne tragfähige Grundlage',
    ],
    why: [
      'A transfer to a third country needs an adequacy decision, safeguards or a derogation.',
      'Eine Übermittlung in ein Drittland braucht einen Angemessenheitsbeschluss, Garantien oder eine Ausnahme.',
    ],
    touches: ['Art. 44 to 49, and Art. 30(1)(e)', 'Art. 44 bis 49 und Art. 30 Abs. 1 lit. e'],
    closes: [
      'List the transfer with its mechanism, or stop it.',
      'Die Übermittlung mit ihrer Grundlage eintragen oder beenden.',
    ],
  },
};
