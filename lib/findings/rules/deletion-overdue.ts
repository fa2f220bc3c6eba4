import { methodInWords, proofInWords } from '@/lib/register/deletion/concept';
import type { Rule } from '../rule';

export const deletionOverdue: Rule<'deletion-overdue'> = {
  id: 'deletion-overdue',
  kind: 'control',
  severity: 'medium',
  onDeletionClass({ deletionClass, hasPassed, inWords }) {
    const { id, name, failedAt, dueAt } = deletionClass;
    if (!failedAt && !hasPassed(Date.parse(dueAt))) return [];
    const details = inWords(({ t }) => [methodInWords(deletionClass, t), ...proofInWords(deletionClass, t)]);
    const at = Date.parse(failedAt ?? dueAt);
    return [{ subject: { deletionClassId: id }, activityId: null, source: name, details, at }];
  },
  texts: {
    name: ['Deletion overdue', 'Löschung überfällig'],
    headline: [
      'Nothing shows that “{source}” was deleted in time',
      'Für „{source}“ fehlt der Nachweis der fristgerechten Löschung',
    ],
    why: [
      'The job that deletes has failed or stopped, or the confirmation has lapsed.',
      'Der Löschjob ist fehlgeschlagen oder ausgeblieben, oder die Bestätigung ist abgelaufen.',
    ],
    touches: ['Storage limitation, Art. 5(1)(e)', 'Speicherbegrenzung, Art. 5 Abs. 1 lit. e'],
    closes: [
      'Have the job complete, or confirm the deletion under Register → Deletion.',
      'Den Job erfolgreich laufen lassen oder die Löschung unter „Verzeichnis → Löschkonzept“ bestätigen.',
    ],
  },
};
