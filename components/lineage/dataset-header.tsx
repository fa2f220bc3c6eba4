import type { ReactElement, ReactNode } from 'react';
import { translator } from '@/app/_session/visit';
import { Badge, Link, PageHeader } from '@/components/ui/page';
import type { Dataset } from '@/lib/lineage/datasets';

interface Props {
  dataset: Dataset;
  path: string;
  children?: ReactNode;
}

export async function DatasetHeader({ dataset, path, children }: Props): Promise<ReactElement> {
  const t = await translator();
  const { id, name, namespace, environment, droppedAt } = dataset;
  const hrefOf = (tab: string): string => (tab === '/graph' ? `/lineage?dataset=${id}` : `/datasets/${id}${tab}`);
  const tabs: [string, string][] = [
    [hrefOf(''), t('activity.details')],
    [hrefOf('/graph'), t('graph.title')],
    [hrefOf('/column'), t('label.columns')],
    [hrefOf('/accesses'), t('trace.accesses')],
    [hrefOf('/copies'), t('trace.copies')],
  ];
  const lead = (
    <>
      {namespace} {environment && <Badge tone="info">{environment}</Badge>}{' '}
      {droppedAt && <Badge tone="plain">{`${t('dataset.dropped')} ${t.date(droppedAt)}`}</Badge>}
    </>
  );
  const above = <Link href="/datasets">{t('label.datasets')}</Link>;
  return (
    <PageHeader title={name} above={above} lead={lead} tabs={tabs} current={hrefOf(path)}>
      {children}
    </PageHeader>
  );
}
