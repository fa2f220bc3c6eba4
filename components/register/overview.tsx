import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { Link } from '@/components/ui/page';
import { pluck } from '@/lib/base/collections';

interface FigureProps {
  label: string;
  part: number;
  whole: number;
  /** Otherwise it counts activities. */
  note?: string;
}

export async function Figure({ label, part, whole, note }: FigureProps): Promise<ReactElement> {
  const t = await translator();
  // Rounded down, so that 100% means all.
  const share = whole > 0 ? Math.floor((100 * part) / whole) : 0;
  return (
    <div className="card space-y-2">
      <p className="text-quiet">{label}</p>
      <p className="text-2xl font-semibold tabular-nums">{whole > 0 ? t('ui.percent', { share: share / 100 }) : '–'}</p>
      <div className="h-1.5 rounded-full bg-rule">
        <div className="h-full rounded-full bg-accent" style={{ width: `${share}%` }} />
      </div>
      <p className="note">{note ?? t('overview.ofActivities', { part, whole })}</p>
    </div>
  );
}

const NAMED = 4;

export interface TaskProps {
  href: string;
  label: string;
  count: number;
  named?: { id: string; name: string }[];
}

export async function Task({ href, label, count, named = [] }: TaskProps): Promise<ReactElement> {
  const t = await translator();
  return (
    <li className="flex flex-wrap items-baseline gap-x-4 border-t border-rule py-2.5">
      <span className="w-10 text-right text-base font-semibold tabular-nums">{t.number(count)}</span>
      <Link href={href} className="link grow basis-40 font-medium sm:w-80 sm:grow-0 sm:basis-auto">
        {label}
      </Link>
      <span className="min-w-0 grow basis-60 truncate text-quiet">
        {pluck(named.slice(0, NAMED), 'name').join(', ')}
        {named.length > NAMED && ' …'}
      </span>
    </li>
  );
}
