import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { DatasetHeader } from '@/components/lineage/dataset-header';
import { JobLink } from '@/components/lineage/links';
import { StateBadge } from '@/components/lineage/runs';
import { Link } from '@/components/ui/page';
import { PagedTable } from '@/components/ui/table';
import { listAccesses } from '@/lib/explore/traces';
import { getDataset } from '@/lib/lineage/graph/neighbours';

export default async function AccessesPage(input: PageInput): Promise<ReactElement> {
  const { read, t, filters } = await visit('lineage:read', input);
  const dataset = await orNotFound(read(getDataset, (await input.params).id));
  const page = await orNotFound(read(listAccesses, dataset.id, { limit: 50, cursor: filters.cursor }));
  return (
    <>
      <DatasetHeader dataset={dataset} path="/accesses" />
      <PagedTable
        page={page}
        empty={t('job.noRuns')}
        columns={[
          [t('label.run'), ({ at, run }) => <Link href={`/runs/${run.id}`}>{t.time(at)}</Link>],
          [
            t('label.access'),
            ({ read, wrote }) => [read && t('flow.reads'), wrote && t('flow.writes')].filter(Boolean).join(', '),
          ],
          [t('label.job'), ({ run }) => <JobLink job={run.job} />],
          [t('trace.user'), ({ run }) => run.user ?? <span className="text-quiet">{t('label.unknown')}</span>],
          [t('field.purpose'), ({ run }) => run.purpose ?? '–'],
          [t('label.status'), ({ run }) => <StateBadge state={run.state} />],
        ]}
      />
    </>
  );
}
