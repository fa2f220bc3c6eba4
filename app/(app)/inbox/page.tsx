import type { ReactElement } from 'react';
import { filtersOf, type PageInput, titled, visit } from '@/app/_session/visit';
import { InboxHeader } from '@/components/inbox/inbox-header';
import { JobGroups } from '@/components/inbox/job-groups';
import { activityOptions } from '@/components/register/form-fields';
import { Filters } from '@/components/ui/filters';
import { Empty } from '@/components/ui/page';
import { activityNames } from '@/lib/register/activity-names';
import { loadCatalogue } from '@/lib/register/context';
import { combinedExposure, exposedData } from '@/lib/register/exposure';
import { GROUPINGS, loadInbox } from '@/lib/register/sorting/inbox';
import { wordingFor } from '@/lib/register/wording';

export const generateMetadata = titled('nav.inbox');

export default async function InboxPage(input: PageInput): Promise<ReactElement> {
  const { store, t, can } = await visit('inbox:read');
  const { by, q = '' } = await filtersOf(input);
  const all = await loadInbox(
    store,
    GROUPINGS.find((one) => one === by),
  );
  const groups = all.filter(({ jobs }) =>
    jobs.some(({ namespace, name }) => `${namespace} ${name}`.toLowerCase().includes(q.toLowerCase())),
  );
  const wording = wordingFor(t, await loadCatalogue(store));
  const stakes = groups
    .flatMap(({ id, jobs }) => [{ id, exposure: combinedExposure(jobs.map(({ exposure }) => exposure)) }, ...jobs])
    .filter(({ exposure }) => exposure.rank > 0)
    .map(({ id, exposure }) => [
      id,
      t('inbox.exposure', {
        data: exposedData(exposure, wording).join('; '),
        certainty: exposure.suggested ? 'suggested' : 'known',
        destination: exposure.destination?.namespace ?? 'none',
      }),
    ]);
  return (
    <>
      <InboxHeader tab="jobs" t={t} />
      {all.length > 0 && (
        <Filters
          filters={[
            { name: 'q', label: t('ui.filter'), kind: 'search' },
            {
              name: 'by',
              label: t('inbox.groupBy'),
              options: GROUPINGS.map((value) => ({ value, label: t(`inbox.by.${value}`) })),
            },
          ]}
        />
      )}
      {groups.length > 0 ? (
        <JobGroups
          groups={groups}
          stakes={Object.fromEntries(stakes)}
          activities={can('register:manage') ? activityOptions(await activityNames(store)) : null}
        />
      ) : (
        <Empty>{t(all.length > 0 ? 'ui.noMatch' : 'inbox.jobs.empty')}</Empty>
      )}
    </>
  );
}
