import type { ReactElement, ReactNode } from 'react';
import { PageHeader, Tabs } from '@/components/ui/page';
import type { Translator } from '@/lib/language/translate';

const TABS = ['jobs', 'suggestions', 'rules', 'purposes', 'excluded'] as const;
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
    <>
      <PageHeader title={t('nav.inbox')} lead={t(`inbox.${tab}.lead`)}>
        {children}
      </PageHeader>
      <Tabs current={pathOf(tab)} tabs={TABS.map((one) => [pathOf(one), t(`inbox.${one}`)])} />
    </>
  );
}
