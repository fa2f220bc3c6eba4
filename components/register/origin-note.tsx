import { Cog, Radio, UserRound } from 'lucide-react';
import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import { Link } from '@/components/ui/page';
import type { Origin } from '@/lib/register/record/origin';
import { originInWords } from '@/lib/register/record/wording';

const ICONS = { evidenced: Radio, rule: Cog, declared: UserRound };

export async function OriginNote({ origin, field }: { origin: Origin; field: string }): Promise<ReactElement> {
  const { t, can } = await visitor();
  const Icon = ICONS[origin.kind];
  const events = can('lineage:read') && 'events' in origin ? origin.events : [];
  return (
    <span className="note inline-flex flex-wrap items-center gap-x-1.5">
      <Icon size={11} className={origin.kind === 'declared' ? '' : 'text-accent'} />
      {originInWords(origin, t, field)}
      {events.slice(0, 3).map((id) => (
        <Link key={id} href={`/events/${id}`} aria-label={`${t('label.event')} ${id.slice(0, 6)}`}>
          {id.slice(0, 6)}
        </Link>
      ))}
    </span>
  );
}
