import type { ReactElement } from 'react';
import { TabbedHeader, type TabList, type TabPage } from '@/components/ui/tabbed-header';

const TABS: TabList = [
  ['/sources', 'sources.senders'],
  ['/sources/flows', 'flows.title'],
  ['/sources/connectors', 'connectors.title'],
];

export function SourcesHeader(page: TabPage): ReactElement {
  return <TabbedHeader title="nav.sources" tabs={TABS} {...page} />;
}
