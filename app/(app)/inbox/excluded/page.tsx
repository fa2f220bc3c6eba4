import type { ReactElement } from 'react';
import { filtersOf, orNotFound, type PageInput, titled, visit } from '@/app/_session/visit';
import { JobLink } from '@/components/lineage/links';
import { AreaHeader } from '@/components/shell/area-header';
import { ActionButton } from '@/components/ui/action-button';
import { PagedTable, withNote } from '@/components/ui/table';
import { pageOf } from '@/lib/base/page';
import { listExcluded } from '@/lib/register/assignment/assign';

export const generateMetadata = titled('inbox.excluded');

export default async function ExcludedPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can } = await visit('inbox:read');
  const filters = await filtersOf(input);
  const page = await orNotFound(read(listExcluded).then((all) => pageOf(all, { limit: 100, cursor: filters.cursor })));
  return (
    <>
      <AreaHeader path="/inbox/excluded" />
      <PagedTable
        page={page}
        empty={t('inbox.excluded.empty')}
        columns={[
          [t('label.job'), (job) => <JobLink job={job} />, 'name'],
          [t('field.reason'), (job) => job.reason, 'reason'],
          [t('label.by'), (job) => withNote(job.by, job.placedBy && t(`placedBy.${job.placedBy}`)), 'by'],
        ]}
        actions={(job) =>
          can('register:manage') &&
          job.placedBy === 'person' && (
            <ActionButton
              label={t('ui.undo')}
              title={job.name}
              route="POST /assignments/release"
              body={{ jobIds: [job.id] }}
            />
          )
        }
      />
    </>
  );
}
