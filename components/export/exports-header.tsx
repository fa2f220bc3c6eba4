import type { ReactElement, ReactNode } from 'react';
import { PageHeader, Tabs } from '@/components/ui/page';
import type { MessageKey, Translator } from '@/lib/language/translate';

const TABS: [path: string, label: MessageKey][] = [
  ['/exports', 'nav.exports'],
  ['/exports/verify', 'verify.title'],
  ['/exports/trail', 'log.trail'],
];

export function ExportsHeader({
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
      <PageHeader title={t('nav.exports')} lead={t(lead)}>
        {children}
      </PageHeader>
      <Tabs current={path} tabs={TABS.map(([href, label]) => [href, t(label)])} />
    </>
  );
}
