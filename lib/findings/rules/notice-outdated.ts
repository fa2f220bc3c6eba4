import { movedPast } from '@/lib/register/notices/published';
import { aboutActivity } from '../conditions';
import type { ActivityContext, Condition, Rule } from '../rule';

function pastNotices({ activityView, registerContext, notices, inWords }: ActivityContext): Condition[] {
  const details = inWords((wording) =>
    notices.flatMap((notice) =>
      movedPast(notice, activityView, registerContext, wording).map(
        (line) => `${wording.term('subject', notice.subject)}: ${line}`,
      ),
    ),
  );
  return details.en.length > 0 ? [aboutActivity(activityView, details)] : [];
}

export const noticeOutdated: Rule<'notice-outdated'> = {
  id: 'notice-outdated',
  kind: 'drift',
  severity: 'medium',
  onActivity: pastNotices,
  onRetiredActivity: pastNotices,
  incident: () => 'notice',
  texts: {
    name: ['Outdated privacy notice', 'Veraltete Datenschutzhinweise'],
    headline: [
      'A published privacy notice is behind {activity}',
      'Veröffentlichte Datenschutzhinweise sind durch {activity} überholt',
    ],
    why: [
      'People are told something other than what is done with their data.',
      'Den Personen wird etwas anderes mitgeteilt, als mit ihren Daten geschieht.',
    ],
    touches: ['Art. 12 to 14', 'Art. 12 bis 14'],
    closes: [
      'Bring the record up to date, publish the new text, and mark it as published.',
      'Den Eintrag aktualisieren, den neuen Text veröffentlichen und als veröffentlicht markieren.',
    ],
  },
};
