import type { ReactElement, ReactNode } from 'react';
import { TabbedHeader } from '@/components/ui/tabbed-header';
import type { Translator } from '@/lib/language/translate';

const TABS = ['jobs', 'suggestions', 'tags', 'rules', 'purposes', 'excluded'] as const;
const pathOf = (tab: string): string => (tab === 'jobs' ? '/inbox' : `/inbox/${tab}`);

export function InboxHeader({
  tab,
  t,
  children,
}: {
  tab: (typeof TABS)[number];
  t: Translator;
  children?: ReactNode;
}): ReactElement {
  return (
    <TabbedHeader
      title="nav.inbox"
      lead={`inbox.${tab}.lead`}
      path={pathOf(tab)}
      tabs={TABS.map((one) => [pathOf(one), `inbox.${one}`])}
      t={t}
    >
      {children}
    </TabbedHeader>
  );
}
