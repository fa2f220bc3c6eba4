import type { ReactElement, ReactNode } from 'react';
import { Badge, Link, PageHeader, Tabs } from '@/components/ui/page';
import type { Translator } from '@/lib/language/translate';
import type { Dataset } from '@/lib/lineage/datasets';

export function DatasetHeader({
  dataset,
  path,
  t,
  children,
}: {
  dataset: Dataset;
  path: string;
  t: Translator;
  children?: ReactNode;
}): ReactElement {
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
