import type { ReactElement, ReactNode } from 'react';
import { Filters } from '@/components/ui/filters';
import { optionsFrom } from '@/components/ui/options';
import { PageHeader, Tabs } from '@/components/ui/page';
import type { MessageKey, Translator } from '@/lib/language/translate';

const TABS: [path: string, label: MessageKey][] = [
  ['/datasets', 'label.datasets'],
  ['/jobs', 'label.jobs'],
  ['/lineage/near-misses', 'joins.title'],
  ['/lineage/compare', 'diff.title'],
];

export function LineageHeader({
  path,
  lead = 'lineage.lead',
  t,
  children,
}: {
  path: string;
  lead?: MessageKey;
  t: Translator;
  children?: ReactNode;
}): ReactElement {
  return (
    <>
      <PageHeader title={t('nav.lineage')} lead={t(lead)}>
        {children}
      </PageHeader>
      <Tabs current={path} tabs={TABS.map(([href, label]) => [href, t(label)])} />
    </>
  );
}

export function NameFilters({ environments, t }: { environments: string[]; t: Translator }): ReactElement {
  const environment = {
    name: 'environment',
    label: t('label.environment'),
    options: optionsFrom(environments, (name) => name),
  };
  return (
    <Filters
      filters={[
        { name: 'q', label: t('ui.filter'), kind: 'search' },
        ...(environments.length > 1 ? [environment] : []),
      ]}
    />
  );
}
