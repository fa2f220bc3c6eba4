import type { ReactElement, ReactNode } from 'react';
import type { PlainKey, Translator } from '@/lib/language/translate';
import { PageHeader, Tabs } from './page';

export type TabList = [path: string, label: PlainKey][];

/** What one page of an area says about itself. `children` are its actions. */
export interface TabPage {
  path: string;
  lead?: PlainKey;
  t: Translator;
  children?: ReactNode;
}

export function TabbedHeader({
  title,
  tabs,
  path,
  lead,
  t,
  children,
}: TabPage & { title: PlainKey; tabs: TabList }): ReactElement {
  return (
    <>
      <PageHeader title={t(title)} lead={lead && t(lead)}>
        {children}
      </PageHeader>
      <Tabs current={path} tabs={tabs.map(([href, label]) => [href, t(label)])} />
    </>
  );
}
