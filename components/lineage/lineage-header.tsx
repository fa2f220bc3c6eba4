import type { ReactElement } from 'react';
import { Filters } from '@/components/ui/filters';
import { PageHeader, Tabs } from '@/components/ui/page';
import type { Translator } from '@/lib/language/translate';

export function LineageHeader({ path, t }: { path: string; t: Translator }): ReactElement {
  return (
    <>
      <PageHeader title={t('nav.lineage')} lead={t('lineage.lead')} />
      <Tabs
        current={path}
        tabs={[
          ['/datasets', t('label.datasets')],
          ['/jobs', t('label.jobs')],
        ]}
      />
      <Filters filters={[{ name: 'q', label: t('ui.filter'), kind: 'search' }]} />
    </>
  );
}
