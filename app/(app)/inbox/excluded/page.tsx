import type { ReactElement } from 'react';
import { filtersOf, orNotFound, type PageInput, titled, visit } from '@/app/_session/visit';
import { InboxHeader } from '@/components/inbox/inbox-header';
import { JobLink } from '@/components/lineage/links';
import { ActionButton } from '@/components/ui/action-button';
import { Table } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { pageOf } from '@/lib/base/page';
import { listExcluded } from '@/lib/register/assignment/assign';

export const generateMetadata = titled('inbox.excluded');

export default async function ExcludedPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can } = await visit('inbox:read');
  const filters = await filtersOf(input);
  const page = await orNotFound(read(listExcluded).then((all) => pageOf(all, { limit: 100, cursor: filters.cursor })));
  return (
    <>
      <InboxHeader tab="excluded" t={t} />
      <Table
        rows={page.items}
        empty={t('inbox.excluded.empty')}
        columns={[
          [t('label.job'), (job) => <JobLink job={job} />],
          [t('field.reason'), (job) => job.reason],
          [
            t('label.by'),
            (job) => (
              <>
                {job.by}
                <div className="note">{job.placedBy && t(`placedBy.${job.placedBy}`)}</div>
              </>
            ),
          ],
          [
            '',
            (job) =>
              can('register:manage') &&
              job.placedBy === 'person' && (
                <ActionButton
                  label={t('ui.undo')}
                  title={job.name}
                  look="button-link"
                  route="POST /assignments/release"
                  body={{ jobIds: [job.id] }}
                />
              ),
          ],
        ]}
      />
      <Pager page={page} path="/inbox/excluded" filters={filters} t={t} />
    </>
  );
}
