import type { ReactElement, ReactNode } from 'react';
import { visitor } from '@/app/_session/visit';
import { PageHeader } from '@/components/ui/page';
import type { Permission } from '@/lib/auth/permissions';
import { required } from '@/lib/base/collections';
import type { PlainKey } from '@/lib/language/translate';

interface Tab {
  path: string;
  label: PlainKey;
  lead?: PlainKey;
  /** Where some who enter the area may not open this tab. */
  needs?: Permission;
}

const AREAS = {
  register: [
    { path: '/register', label: 'sheet.activities', lead: 'register.lead' },
    { path: '/register/reviews', label: 'reviews.title', lead: 'reviews.lead', needs: 'register:manage' },
    { path: '/register/notices', label: 'notices.title', lead: 'notices.lead' },
    { path: '/register/deletion', label: 'deletion.title', lead: 'deletion.lead' },
  ],
  inbox: [
    { path: '/inbox', label: 'inbox.jobs', lead: 'inbox.jobs.lead' },
    { path: '/inbox/suggestions', label: 'inbox.suggestions', lead: 'inbox.suggestions.lead' },
    { path: '/inbox/tags', label: 'inbox.tags', lead: 'inbox.tags.lead' },
    { path: '/inbox/rules', label: 'inbox.rules', lead: 'inbox.rules.lead' },
    { path: '/inbox/purposes', label: 'inbox.purposes', lead: 'inbox.purposes.lead' },
    { path: '/inbox/excluded', label: 'inbox.excluded', lead: 'inbox.excluded.lead' },
  ],
  findings: [
    { path: '/findings', label: 'nav.findings', lead: 'findings.lead' },
    { path: '/findings/meeting', label: 'meeting.title', lead: 'meeting.first', needs: 'meetings:read' },
    { path: '/findings/rules', label: 'findings.rules', lead: 'findings.rulesLead', needs: 'meetings:read' },
  ],
  lineage: [
    { path: '/datasets', label: 'label.datasets', lead: 'lineage.lead' },
    { path: '/jobs', label: 'label.jobs', lead: 'lineage.lead' },
    { path: '/lineage/near-misses', label: 'joins.title', lead: 'joins.lead' },
    { path: '/lineage/compare', label: 'diff.title', lead: 'diff.lead' },
  ],
  exports: [
    { path: '/exports', label: 'nav.exports', lead: 'exports.lead' },
    { path: '/exports/verify', label: 'verify.title', lead: 'verify.lead' },
    { path: '/exports/trail', label: 'log.trail', lead: 'log.lead' },
  ],
  sources: [
    { path: '/sources', label: 'sources.senders', lead: 'sources.lead' },
    { path: '/sources/flows', label: 'flows.title', lead: 'flows.lead' },
    { path: '/sources/connectors', label: 'connectors.title', lead: 'connectors.lead' },
  ],
  settings: [
    { path: '/settings', label: 'settings.organisation', needs: 'register:manage' },
    { path: '/settings/erasure', label: 'erasure.title', needs: 'events:erase' },
    { path: '/settings/people', label: 'settings.people', needs: 'access:manage' },
    { path: '/settings/keys', label: 'settings.keys', needs: 'access:manage' },
    { path: '/settings/signing', label: 'signing.title', needs: 'connectors:manage' },
    { path: '/settings/commits', label: 'git.title', needs: 'connectors:manage' },
    { path: '/settings/notifications', label: 'channels.title', needs: 'connectors:manage' },
  ],
} as const satisfies Record<string, Tab[]>;
type Area = keyof typeof AREAS;

interface Props {
  path: (typeof AREAS)[Area][number]['path'];
  /** Instead of the tab's own. */
  lead?: string;
  /** The page's actions. */
  children?: ReactNode;
}

/** The title and the tabs of the area that this page belongs to. */
export async function AreaHeader({ path, lead, children }: Props): Promise<ReactElement> {
  const { t, can } = await visitor();
  const areas = Object.entries(AREAS) as [Area, Tab[]][];
  const [area, tabs] = required(
    areas.find(([, all]) => all.some((tab) => tab.path === path)),
    'area',
  );
  const own = tabs.find((tab) => tab.path === path)?.lead;
  const open = tabs
    .filter(({ needs }) => !needs || can(needs))
    .map((tab): [string, string] => [tab.path, t(tab.label)]);
  return (
    <PageHeader title={t(`nav.${area}`)} lead={lead ?? (own && t(own))} tabs={open} current={path}>
      {children}
    </PageHeader>
  );
}
