import type { ReactElement } from 'react';
import { filtersOf, type PageInput, titled, visit } from '@/app/_session/visit';
import { InboxHeader } from '@/components/inbox/inbox-header';
import { JobGroups } from '@/components/inbox/job-groups';
import { activityOptions } from '@/components/register/form-fields';
import { Filters } from '@/components/ui/filters';
import { Empty } from '@/components/ui/page';
import { activityNames } from '@/lib/register/activity-names';
import { GROUPINGS, loadInbox } from '@/lib/register/sorting/inbox';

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
          activities={can('register:manage') ? activityOptions(await activityNames(store)) : null}
        />
      ) : (
        <Empty>{t(all.length > 0 ? 'ui.noMatch' : 'inbox.jobs.empty')}</Empty>
      )}
    </>
  );
}
