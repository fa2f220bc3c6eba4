import type { ReactElement } from 'react';
import { filtersOf, type PageInput, titled, visit } from '@/app/_session/visit';
import { LineageHeader, NameFilters } from '@/components/lineage/lineage-header';
import { ActivityLink } from '@/components/register/badges';
import { Link, Table } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { listEnvironments } from '@/lib/explore/diff';
import { withVisibility } from '@/lib/lineage/visibility';
import { activityNames } from '@/lib/register/activities/names';
import { listJobs } from '@/lib/register/assignment/jobs';

export const generateMetadata = titled('label.jobs');

export default async function JobsPage(input: PageInput): Promise<ReactElement> {
  const { read, principal, t, can } = await visit('lineage:read');
  const filters = await filtersOf(input);
  const page = await read(async (store) =>
    listJobs(
      store,
      await withVisibility(store, principal, {
        q: filters.q,
        environment: filters.environment,
        cursor: filters.cursor,
        limit: 100,
      }),
    ),
  );
  const activities = await read(activityNames);
  return (
    <>
      <LineageHeader path="/jobs" t={t} />
      <NameFilters environments={await read(listEnvironments)} t={t} />
      <Table
        rows={page.items}
        empty={t(filters.q ? 'ui.noMatch' : 'lineage.empty')}
        columns={[
          [t('label.job'), ({ id, name }) => <Link href={`/jobs/${id}`}>{name}</Link>],
          [t('label.namespace'), ({ namespace }) => <span className="text-quiet">{namespace}</span>],
          [
            t('sheet.activity'),
            (job) => (
              <ActivityLink
                activity={activities.get(job.activityId ?? '')}
                linked={can('register:read')}
                none={t(job.outOfScope ? 'inbox.excluded' : job.placedBy ? 'job.needsNone' : 'job.unassigned')}
              />
            ),
          ],
          [t('label.lastSeen'), ({ lastSeen }) => t.date(lastSeen)],
        ]}
      />
      <Pager page={page} path="/jobs" filters={filters} t={t} />
    </>
  );
}
