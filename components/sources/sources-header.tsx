import type { ReactElement, ReactNode } from 'react';
import { PageHeader, Tabs } from '@/components/ui/page';
import type { MessageKey, Translator } from '@/lib/language/translate';

const TABS: [path: string, label: MessageKey][] = [
  ['/sources', 'sources.senders'],
  ['/sources/flows', 'flows.title'],
  ['/sources/connectors', 'connectors.title'],
];

export function SourcesHeader({
  path,
  lead,
  t,
  children,
}: {
  path: string;
  lead: MessageKey;
  t: Translator;
  children?: ReactNode;
}): ReactElement {
  return (
    <>
      <PageHeader title={t('nav.sources')} lead={t(lead)}>
        {children}
      </PageHeader>
      <Tabs current={path} tabs={TABS.map(([href, label]) => [href, t(label)])} />
    </>
  );
}
