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
  const event = can('lineage:read') && 'events' in origin && origin.events[0];
  const words = originInWords(origin, t, field);
  return (
    <span className="note inline-flex items-baseline gap-x-1.5">
      <Icon size={11} className={`shrink-0 translate-y-px ${origin.kind === 'declared' ? '' : 'text-accent'}`} />
      {event ? <Link href={`/events/${event}`}>{words}</Link> : words}
    </span>
  );
}
