import type { ReactElement, ReactNode } from 'react';
import { PageHeader, Tabs } from '@/components/ui/page';
import { may, type Permission, type Principal } from '@/lib/auth/permissions';
import type { MessageKey, Translator } from '@/lib/language/translate';

const TABS: [path: string, label: MessageKey, needs: Permission][] = [
  ['/settings', 'settings.organisation', 'register:manage'],
  ['/settings/erasure', 'erasure.title', 'events:erase'],
  ['/settings/people', 'settings.people', 'access:manage'],
  ['/settings/keys', 'settings.keys', 'access:manage'],
  ['/settings/signing', 'signing.title', 'connectors:manage'],
  ['/settings/commits', 'git.title', 'connectors:manage'],
  ['/settings/notifications', 'channels.title', 'connectors:manage'],
];

export function SettingsHeader({
  path,
  principal,
  t,
  children,
}: {
  path: string;
  principal: Principal;
  t: Translator;
  children?: ReactNode;
}): ReactElement {
  return (
    <>
      <PageHeader title={t('nav.settings')}>{children}</PageHeader>
      <Tabs
        current={path}
        tabs={TABS.filter(([, , needs]) => may(principal, needs)).map(([href, label]) => [href, t(label)])}
      />
    </>
  );
}
