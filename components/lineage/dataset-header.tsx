import type { ReactElement, ReactNode } from 'react';
import { translator } from '@/app/_session/visit';
import { Badge, Link, PageHeader, Tabs } from '@/components/ui/page';
import type { Dataset } from '@/lib/lineage/datasets';

interface Props {
  dataset: Dataset;
  path: string;
  children?: ReactNode;
}

export async function DatasetHeader({ dataset, path, children }: Props): Promise<ReactElement> {
  const t = await translator();
  const { id, name, namespace, environment, droppedAt } = dataset;
  const tabs: [string, string][] = [
    ['', t('activity.details')],
    ['/graph', t('graph.title')],
    ['/column', t('label.columns')],
    ['/accesses', t('trace.accesses')],
    ['/copies', t('trace.copies')],
  ];
  const hrefOf = (tab: string): string => (tab === '/graph' ? `/lineage?dataset=${id}` : `/datasets/${id}${tab}`);
  return (
    <>
      <PageHeader
        title={name}
        above={<Link href="/datasets">{t('label.datasets')}</Link>}
        lead={
          <>
            {namespace} {environment && <Badge tone="info">{environment}</Badge>}{' '}
            {droppedAt && (
              <Badge tone="plain">
                {t('dataset.dropped')} {t.date(droppedAt)}
              </Badge>
            )}
          </>
        }
      >
        {children}
      </PageHeader>
      <Tabs current={hrefOf(path)} tabs={tabs.map(([tab, label]) => [hrefOf(tab), label])} />
    </>
  );
}
