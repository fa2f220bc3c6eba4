import type { ReactElement } from 'react';
import { TabbedHeader, type TabList, type TabPage } from '@/components/ui/tabbed-header';

const TABS: TabList = [
  ['/exports', 'nav.exports'],
  ['/exports/verify', 'verify.title'],
  ['/exports/trail', 'log.trail'],
];

export function ExportsHeader(page: TabPage): ReactElement {
  return <TabbedHeader title="nav.exports" tabs={TABS} {...page} />;
}
