import { withGaps } from '../conditions';
import type { Rule } from '../rule';

export const reviewOverdue: Rule<'review-overdue'> = {
  id: 'review-overdue',
  kind: 'gap',
  severity: 'low',
  onActivity: (context) => withGaps(context, 'review-overdue'),
  texts: {
    name: ['Overdue review', 'Überfällige Überprüfung'],
    headline: ['The review of {activity} is overdue', 'Die Überprüfung von {activity} ist überfällig'],
    why: [
      'A record that nobody looks at drifts away from what really happens.',
      'Ein Eintrag, den niemand ansieht, entfernt sich von dem, was wirklich geschieht.',
    ],
    touches: ['Art. 24(1)', 'Art. 24 Abs. 1'],
    closes: ['Review the record and set the next date.', 'Den Eintrag überprüfen und den nächsten Termin setzen.'],
  },
};
