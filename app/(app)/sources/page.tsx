import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { AreaHeader } from '@/components/shell/area-header';
import { ConnectDialog } from '@/components/sources/connect-dialog';
import { UnreadLink } from '@/components/sources/unread-link';
import { KeepFresh } from '@/components/ui/keep-fresh';
import { Badge, Empty, Link, Section } from '@/components/ui/page';
import { byId } from '@/lib/base/collections';
import { listConnectors } from '@/lib/connectors/connectors';
import { listSources, type Source } from '@/lib/ingest/sources';

const UNFOLDED = 5;

export default async function SourcesPage(): Promise<ReactElement> {
  const { read, t, can } = await visit('sources:read');
  const sources = await read(listSources, t, byId(await read(listConnectors)));
  const notes = (kind: 'warnings' | 'refusals', source: Source): ReactElement | false =>
    source[kind].length > 0 && (
      <details open={source[kind].length <= UNFOLDED} className="border-t border-rule pt-2">
        <summary>
          <Badge tone={kind === 'refusals' ? 'bad' : 'warn'}>{t(`sources.${kind}`)}</Badge>
        </summary>
        <ul className="mt-2 space-y-2">
          {source[kind].map(({ message, count, lastSeen, eventId }) => (
            <li key={message}>
              {message}
              <div className="note">
                {t('sources.times', { count, time: t.time(lastSeen) })}{' '}
                {eventId && <Link href={`/events/${eventId}`}>{t('label.event')}</Link>}
              </div>
            </li>
          ))}
        </ul>
      </details>
    );
  return (
    <>
      <AreaHeader path="/sources">{can('sources:connect') && <ConnectDialog />}</AreaHeader>
      <KeepFresh everyMs={5000} />
      {sources.length === 0 && <Empty>{t('sources.empty')}</Empty>}
      {sources.map((source) => (
        <Section
          key={source.id}
          card
          title={source.name}
          action={
            <>
              {source.revoked && <Badge tone="plain">{t('settings.revoked')}</Badge>}
              <span className="text-quiet">
                {source.lastSeen ? t('sources.lastHeard', { time: t.time(source.lastSeen) }) : t('sources.silent')}
              </span>
            </>
          }
        >
          <dl className="flex flex-wrap gap-x-6 gap-y-2">
            {(['stored', 'duplicates', 'warned', 'refused'] as const).map((count) => (
              <div key={count} className="min-w-24">
                <dt className="note">{t(`sources.${count}`)}</dt>
                <dd className="text-base font-medium tabular-nums">{t.number(source[count])}</dd>
              </div>
            ))}
          </dl>
          <UnreadLink t={t} source={source} />
          {notes('refusals', source)}
          {notes('warnings', source)}
        </Section>
      ))}
    </>
  );
}
