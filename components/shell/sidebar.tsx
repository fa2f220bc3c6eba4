import {
  BookOpen,
  FileDown,
  Flag,
  Gauge,
  Inbox,
  Library,
  type LucideIcon,
  RadioTower,
  Settings,
  ShieldCheck,
  Timer,
  Waypoints,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import { Link } from '@/components/ui/page';
import type { Permission } from '@/lib/auth/permissions';
import type { PlainKey } from '@/lib/language/translate';
import { Menu } from './menu';
import { NavLink } from './nav-link';
import { Preferences } from './preferences';

type Entry = [href: string, label: PlainKey, icon: LucideIcon, needs: Permission, also?: string[]];

/** By the kind of work. A role sees the groups in which it has a page. */
const GROUPS: [title: PlainKey | null, entries: Entry[]][] = [
  [null, [['/', 'nav.overview', Gauge, 'app:use', ['/answers']]]],
  [
    'nav.keep',
    [
      ['/register', 'nav.register', BookOpen, 'register:read'],
      ['/inbox', 'nav.inbox', Inbox, 'inbox:read'],
      ['/catalogues', 'nav.catalogues', Library, 'register:read'],
    ],
  ],
  [
    'nav.answer',
    [
      ['/findings', 'nav.findings', Flag, 'findings:read'],
      ['/cases', 'nav.cases', Timer, 'app:use'],
      ['/exports', 'nav.exports', FileDown, 'exports:read'],
    ],
  ],
  [
    'nav.systems',
    [
      ['/datasets', 'nav.lineage', Waypoints, 'lineage:read', ['/lineage', '/jobs', '/runs', '/events']],
      ['/sources', 'nav.sources', RadioTower, 'sources:read'],
    ],
  ],
  [null, [['/settings', 'nav.settings', Settings, 'register:manage']]],
];

export function Brand(): ReactElement {
  return (
    <p className="flex items-center gap-2 text-base font-semibold">
      <ShieldCheck size={20} className="text-accent" /> Nachweis
    </p>
  );
}

export async function Sidebar({ hasCases }: { hasCases: boolean }): Promise<ReactElement> {
  const { principal, t, can } = await visitor();
  const isOffered = ([href, , , needs]: Entry): boolean => can(needs) && (hasCases || href !== '/cases');
  const groups = GROUPS.map(([title, entries]) => ({ title, entries: entries.filter(isOffered) }));
  return (
    <header className="flex shrink-0 flex-col gap-4 border-rule bg-wash p-3 max-md:border-b md:sticky md:top-0 md:h-screen md:w-52 md:overflow-y-auto md:border-r">
      <Menu brand={<Brand />}>
        <search>
          <form action="/search">
            <input
              type="search"
              name="q"
              className="input w-full"
              placeholder={t('nav.search')}
              aria-label={t('nav.search')}
            />
          </form>
        </search>
        <nav className="space-y-3">
          {groups
            .filter(({ entries }) => entries.length > 0)
            .map(({ title, entries }) => (
              <div key={entries[0]?.[0]} className="space-y-0.5">
                {title && <p className="note px-2 font-medium">{t(title)}</p>}
                {entries.map(([href, label, Icon, , also]) => (
                  <NavLink key={href} href={href} also={also}>
                    <Icon size={16} /> {t(label)}
                  </NavLink>
                ))}
              </div>
            ))}
        </nav>
        <div className="mt-auto flex flex-wrap gap-x-4 px-2 md:flex-col">
          <div className="mb-2">
            <Link href="/account" title={t('account.title')} className="block min-h-6 font-medium">
              {principal.name}
            </Link>
            <p className="note">{principal.roles.map((role) => t(`role.${role}`)).join(', ')}</p>
          </div>
          <Preferences signedIn />
        </div>
      </Menu>
    </header>
  );
}
