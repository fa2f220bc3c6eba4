import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import { Badge, Link } from '@/components/ui/page';
import type { EventSummary } from '@/lib/evidence/read-events';
import type { ShownFacet } from '@/lib/openlineage/shown-facets';
import { Facets } from './facets';

interface Props {
  event: EventSummary;
  facets: ShownFacet[];
}

export async function EventFacets({ event, facets }: Props): Promise<ReactElement> {
  const { t, can } = await visitor();
  return (
    <div className="card space-y-2">
      <p className="flex flex-wrap items-baseline gap-x-3 gap-y-2">
        <Link href={`/events/${event.id}`} className="link font-medium">
          {event.eventType ?? t('label.event')}
        </Link>
        <span className="grow text-quiet">{t.time(event.eventTime)}</span>
        {event.erased && <Badge tone="plain">{t('event.erased')}</Badge>}
        {can('events:raw') && !event.erased && (
          <a className="link" href={`/api/v1/events/${event.id}/raw`}>
            {t('event.raw')}
          </a>
        )}
      </p>
      <Facets facets={facets} />
    </div>
  );
}
