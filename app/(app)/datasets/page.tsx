import type { ReactElement } from 'react';
import { filtersOf, type PageInput, titled, visit } from '@/app/_session/visit';
import { LineageHeader } from '@/components/lineage/lineage-header';
import { Link, Table } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { listDatasets } from '@/lib/lineage/datasets';

export const generateMetadata = titled('label.datasets');

export default async function DatasetsPage(input: PageInput): Promise<ReactElement> {
  const { store, t } = await visit('lineage:read');
  const filters = await filtersOf(input);
  const page = await listDatasets(store, { q: filters.q, cursor: filters.cursor, limit: 100 });
  return (
    <>
      <LineageHeader path="/datasets" t={t} />
      <Table
        rows={page.items}
        empty={t(filters.q ? 'ui.noMatch' : 'lineage.empty')}
        columns={[
          [t('label.dataset'), ({ id, name }) => <Link href={`/datasets/${id}`}>{name}</Link>],
          [t('label.namespace'), ({ namespace }) => <span className="text-quiet">{namespace}</span>],
          [t('label.columns'), ({ fields }) => fields.length || '–'],
          [t('label.lastSeen'), ({ lastSeen }) => t.date(lastSeen)],
        ]}
      />
      <Pager page={page} path="/datasets" filters={filters} t={t} />
    </>
  );
}
