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
import Link from 'next/link';
import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import type { Permission } from '@/lib/auth/permissions';
import type { PlainKey } from '@/lib/language/translate';
import { NavLink } from './nav-link';
import { Preferences } from './preferences';

const PAGES: [href: string, label: PlainKey, icon: LucideIcon, needs: Permission, also?: string[]][] = [
  ['/', 'nav.overview', Gauge, 'register:read', ['/answers']],
  ['/register', 'nav.register', BookOpen, 'register:read'],
  ['/inbox', 'nav.inbox', Inbox, 'inbox:read'],
  ['/catalogues', 'nav.catalogues', Library, 'register:read'],
  ['/findings', 'nav.findings', Flag, 'findings:read'],
  ['/cases', 'nav.cases', Timer, 'app:use'],
  ['/datasets', 'nav.lineage', Waypoints, 'lineage:read', ['/lineage', '/jobs', '/runs', '/events']],
  ['/exports', 'nav.exports', FileDown, 'exports:read'],
  ['/sources', 'nav.sources', RadioTower, 'sources:read'],
  ['/settings', 'nav.settings', Settings, 'register:manage'],
];

export function Brand(): ReactElement {
  return (
    <p className="flex items-center gap-2 text-base font-semibold">
      <ShieldCheck size={20} className="text-accent" /> Nachweis
    </p>
  );
}

export async function Sidebar(): Promise<ReactElement> {
  const { principal, t, can } = await visitor();
  return (
    <header className="flex shrink-0 flex-col gap-4 border-rule bg-wash p-3 max-md:border-b md:sticky md:top-0 md:h-screen md:w-52 md:overflow-y-auto md:border-r">
      <div className="px-2 pt-2">
        <Brand />
      </div>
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
      <nav className="flex flex-wrap gap-0.5 md:flex-col">
        {PAGES.filter(([, , , needs]) => can(needs)).map(([href, label, Icon, , also]) => (
          <NavLink key={href} href={href} also={also}>
            <Icon size={16} /> {t(label)}
          </NavLink>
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
    </header>
  );
}
