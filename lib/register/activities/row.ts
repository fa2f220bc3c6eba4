import type { ActivityRow } from '@/db/queries/activities';
import { pluck, sortedSet } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { needsAssessment } from '../assessments/screening';
import type { Catalogue } from '../catalogues/catalogue';
import { MAIN_ENTITY } from '../catalogues/entity';
import { withProposals } from '../evidence/differences';
import { formOf, lineText } from '../record/form';
import { CRIMINAL } from '../record/vocabularies';
import type { ActivityView } from './activity-view';
import { latestEdition } from './edition';
import { sortKeyOf } from './load-register';
import { needsOf } from './overview';

function isSensitive({ document, activity }: ActivityView, catalogue: Catalogue): boolean {
  const { record } = withProposals(document, activity.differences);
  const special = record.data?.some(
    ({ category }) =>
      catalogue.loose.resolve('data', category) === CRIMINAL || catalogue.loose.find('data', category)?.special,
  );
  return Boolean(special || record.specialCategories?.length || record.criminalData?.length || needsAssessment(record));
}

const spaced = (words: string[]): string => ` ${words.join(' ')} `;

export function activityRowOf(activityView: ActivityView, catalogue: Catalogue, now: number): ActivityRow {
  const { activity } = activityView;
  const { id, name, status, version, role, ownerId, purposes, missing } = activity;
  return {
    id,
    name,
    sortKey: sortKeyOf(name),
    status,
    version,
    approved: activity.approved !== null,
    role,
    entityId: activity.entityId ?? MAIN_ENTITY,
    ownerId,
    owner: activity.ownerName,
    purposes: purposes.map(({ purpose, legalBasis }) => ({ purpose, legalBasis })),
    bases: spaced(sortedSet(pluck(purposes, 'legalBasis'))),
    needs: spaced(needsOf(activity, now)),
    missing: missing.join(),
    open: missing.length,
    jobs: activity.jobs.length,
    ...activity.support,
    sensitive: isSensitive(activityView, catalogue),
  };
}

/** All that the activity's form says, in lower case. */
export function searchTextOf(activityView: ActivityView, catalogue: Catalogue, t: Translator): string {
  const lines = Object.values(formOf(latestEdition(activityView, catalogue), t))
    .flat()
    .filter(({ field }) => field !== 'controller' && field !== 'role')
    .flatMap((row) => row.lines.map(lineText));
  return [...lines, ...activityView.activity.jobs.map(({ name }) => name)].join(' ').toLowerCase();
}
