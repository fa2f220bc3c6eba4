import type { ReactElement } from 'react';
import { type PageInput, visit } from '@/app/_session/visit';
import { NameFilters } from '@/components/lineage/name-filters';
import { AreaHeader } from '@/components/shell/area-header';
import { Link } from '@/components/ui/page';
import { PagedTable } from '@/components/ui/table';
import { listEnvironments } from '@/lib/explore/diff';
import { listDatasets } from '@/lib/lineage/datasets';

export default async function DatasetsPage(input: PageInput): Promise<ReactElement> {
  const { read, t, filters } = await visit('lineage:read', input);
  const { q, environment, cursor } = filters;
  const filter = { q, environment, cursor, limit: 100 };
  const page = await read(listDatasets, filter);
  return (
    <>
      <AreaHeader path="/datasets" />
      <NameFilters environments={await read(listEnvironments)} />
      <PagedTable
        page={page}
        empty={t(q ? 'ui.noMatch' : 'lineage.empty')}
        columns={[
          [t('label.dataset'), ({ id, name }) => <Link href={`/datasets/${id}`}>{name}</Link>],
          [t('label.namespace'), ({ namespace }) => <span className="text-quiet">{namespace}</span>],
          [t('label.columns'), ({ fields }) => fields.length || '–'],
          [t('label.lastSeen'), ({ lastSeen }) => t.date(lastSeen)],
        ]}
        actions={({ id, name }) => (
          <Link href={`/lineage?dataset=${id}`} aria-label={`${t('graph.title')}: ${name}`}>
            {t('graph.title')}
          </Link>
        )}
      />
    </>
  );
}
