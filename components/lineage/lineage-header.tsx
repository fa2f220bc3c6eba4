import type { ReactElement } from 'react';
import { Filters } from '@/components/ui/filters';
import { optionsFrom } from '@/components/ui/options';
import type { TabList, TabPage } from '@/components/ui/tabbed-header';
import { TabbedHeader } from '@/components/ui/tabbed-header';
import type { Translator } from '@/lib/language/translate';

const TABS: TabList = [
  ['/datasets', 'label.datasets'],
  ['/jobs', 'label.jobs'],
  ['/lineage/near-misses', 'joins.title'],
  ['/lineage/compare', 'diff.title'],
];

export function LineageHeader(page: TabPage): ReactElement {
  return <TabbedHeader title="nav.lineage" tabs={TABS} lead="lineage.lead" {...page} />;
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
