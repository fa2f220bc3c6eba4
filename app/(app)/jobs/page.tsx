import type { ReactElement } from 'react';
import { type PageInput, visit } from '@/app/_session/visit';
import { NameFilters } from '@/components/lineage/name-filters';
import { ActivityLink } from '@/components/register/badges';
import { AreaHeader } from '@/components/shell/area-header';
import { Link } from '@/components/ui/page';
import { PagedTable } from '@/components/ui/table';
import { listEnvironments } from '@/lib/explore/diff';
import { activityNames } from '@/lib/register/activities/names';
import { listJobs } from '@/lib/register/assignment/jobs';

export default async function JobsPage(input: PageInput): Promise<ReactElement> {
  const { read, t, filters } = await visit('lineage:read', input);
  const { q, environment, cursor } = filters;
  const filter = { q, environment, cursor, limit: 100 };
  const page = await read(listJobs, filter);
  const activities = await read(activityNames);
  return (
    <>
      <AreaHeader path="/jobs" />
      <NameFilters environments={await read(listEnvironments)} />
      <PagedTable
        page={page}
        empty={t(q ? 'ui.noMatch' : 'lineage.empty')}
        columns={[
          [t('label.job'), ({ id, name }) => <Link href={`/jobs/${id}`}>{name}</Link>],
          [t('label.namespace'), ({ namespace }) => <span className="text-quiet">{namespace}</span>],
          [
            t('sheet.activity'),
            (job) => (
              <ActivityLink
                activity={activities.get(job.activityId ?? '')}
                none={t(job.outOfScope ? 'inbox.excluded' : job.placedBy ? 'job.needsNone' : 'job.unassigned')}
              />
            ),
          ],
          [t('label.lastSeen'), ({ lastSeen }) => t.date(lastSeen)],
        ]}
      />
    </>
  );
}
