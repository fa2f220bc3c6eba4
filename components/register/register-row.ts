import { pluck } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import type { Activity } from '@/lib/register/activities/activity';
import { labelOf } from '@/lib/register/record/vocabularies';
import type { RegisterRow } from './register-table';

export function registerRow(activity: Activity, t: Translator): RegisterRow {
  const bases = [...new Set(pluck(activity.purposes, 'legalBasis'))];
  return {
    id: activity.id,
    name: activity.name,
    subtitle: [
      activity.reference,
      activity.department,
      activity.role === 'processor' && labelOf('role', 'processor', t.language),
    ]
      .filter(Boolean)
      .join(' · '),
    status: activity.status,
    bases: bases.map((basis) => labelOf('legalBasis', basis, t.language)),
    owner: activity.ownerName ?? '',
    jobs: activity.jobs.length,
    missing: activity.missing.map((item) => t(`item.${item}`)),
    drift: activity.status !== 'retired' && activity.differences.length > 0,
  };
}
