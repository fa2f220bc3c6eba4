import { notFound } from 'next/navigation';
import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { JobGroups } from '@/components/inbox/job-groups';
import { activityOptions } from '@/components/register/form-fields';
import { AreaHeader } from '@/components/shell/area-header';
import { Filters } from '@/components/ui/filters';
import { textOptions } from '@/components/ui/options';
import { Empty } from '@/components/ui/page';
import { Pager } from '@/components/ui/table';
import { pluck } from '@/lib/base/collections';
import { activityNames } from '@/lib/register/activities/names';
import { combinedExposure, exposedData } from '@/lib/register/assignment/exposure';
import { GROUPINGS, inboxFilterSchema, listInbox } from '@/lib/register/assignment/inbox';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { wordingFor } from '@/lib/register/record/wording';

export default async function InboxPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('inbox:read', input);
  const filter = inboxFilterSchema.safeParse(filters).data ?? notFound();
  const page = await orNotFound(read(listInbox, { ...filter, cursor: filters.cursor, limit: 100 }));
  const groups = page.items;
  const any = page.total > 0 || filters.q !== undefined;
  const wording = wordingFor(t, await read(loadCatalogue));
  const stakes = groups
    .flatMap(({ id, jobs }) => [{ id, exposure: combinedExposure(pluck(jobs, 'exposure')) }, ...jobs])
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
      <AreaHeader path="/inbox" />
      {any && (
        <Filters
          filters={[
            { name: 'q', label: t('ui.filter'), kind: 'search' },
            { name: 'by', label: t('inbox.groupBy'), options: textOptions('inbox.by', GROUPINGS, t) },
          ]}
        />
      )}
      {groups.length > 0 ? (
        <JobGroups
          groups={groups}
          stakes={Object.fromEntries(stakes)}
          activities={can('register:manage') ? activityOptions(await read(activityNames)) : null}
        />
      ) : (
        <Empty>{t(any ? 'ui.noMatch' : 'inbox.jobs.empty')}</Empty>
      )}
      <Pager page={page} />
    </>
  );
}
