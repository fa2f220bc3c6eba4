import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { JobLink } from '@/components/lineage/links';
import { AreaHeader } from '@/components/shell/area-header';
import { UndoButton } from '@/components/ui/row-actions';
import { PagedTable, withNote } from '@/components/ui/table';
import { pageOf } from '@/lib/base/page';
import { listExcluded } from '@/lib/register/assignment/assign';

export default async function ExcludedPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('inbox:read', input);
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
        editable={can('register:manage')}
        actions={(job) =>
          job.placedBy === 'person' && (
            <UndoButton title={job.name} route="POST /assignments/release" body={{ jobIds: [job.id] }} />
          )
        }
      />
    </>
  );
}
