import type { ReactElement } from 'react';
import { Badge, Link } from '@/components/ui/page';
import type { EventSummary } from '@/lib/evidence/read-events';
import type { Translator } from '@/lib/language/translate';
import type { ShownFacet } from '@/lib/openlineage/shown-facets';
import { Facets } from './facets';

export function EventFacets({
  event,
  facets,
  raw,
  t,
}: {
  event: EventSummary;
  facets: ShownFacet[];
  raw: boolean;
  t: Translator;
}): ReactElement {
  return (
    <div className="card space-y-2">
      <p className="flex flex-wrap items-baseline gap-x-3">
        <Link href={`/events/${event.id}`} className="link font-medium">
          {event.eventType ?? t('label.event')}
        </Link>
        <span className="grow text-quiet">{t.time(event.eventTime)}</span>
        {event.erased && <Badge tone="plain">{t('event.erased')}</Badge>}
        {raw && !event.erased && (
          <a className="link" href={`/api/v1/events/${event.id}/raw`}>
            {t('event.raw')}
          </a>
        )}
      </p>
      <Facets facets={facets} t={t} />
    </div>
  );
}
