import type { ReactElement } from 'react';
import type { TabList, TabPage } from '@/components/ui/tabbed-header';
import { TabbedHeader } from '@/components/ui/tabbed-header';
import { may, type Permission, type Principal } from '@/lib/auth/permissions';
import type { PlainKey } from '@/lib/language/translate';

const TABS: [path: string, label: PlainKey, needs: Permission][] = [
  ['/settings', 'settings.organisation', 'register:manage'],
  ['/settings/erasure', 'erasure.title', 'events:erase'],
  ['/settings/people', 'settings.people', 'access:manage'],
  ['/settings/keys', 'settings.keys', 'access:manage'],
  ['/settings/signing', 'signing.title', 'connectors:manage'],
  ['/settings/commits', 'git.title', 'connectors:manage'],
  ['/settings/notifications', 'channels.title', 'connectors:manage'],
];

export function SettingsHeader({ principal, ...page }: TabPage & { principal: Principal }): ReactElement {
  const tabs: TabList = TABS.filter(([, , needs]) => may(principal, needs)).map(([href, label]) => [href, label]);
  return <TabbedHeader title="nav.settings" tabs={tabs} {...page} />;
}
