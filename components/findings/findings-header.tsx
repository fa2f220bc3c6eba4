import type { ReactElement, ReactNode } from 'react';
import { PageHeader, Tabs } from '@/components/ui/page';
import type { Principal } from '@/lib/auth/permissions';
import { may } from '@/lib/auth/permissions';
import type { PlainKey, Translator } from '@/lib/language/translate';

const TABS: [path: string, label: PlainKey][] = [
  ['/findings', 'nav.findings'],
  ['/findings/meeting', 'meeting.title'],
  ['/findings/rules', 'findings.rules'],
];

export function FindingsHeader({
  path,
  lead,
  principal,
  t,
  children,
}: {
  path: string;
  lead: string;
  principal: Principal;
  t: Translator;
  children?: ReactNode;
}): ReactElement {
  return (
    <>
      <PageHeader title={t('nav.findings')} lead={lead}>
        {children}
      </PageHeader>
      {may(principal, 'meetings:read') && <Tabs current={path} tabs={TABS.map(([href, label]) => [href, t(label)])} />}
    </>
  );
}
