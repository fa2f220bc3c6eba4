import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { ActionButton } from '@/components/ui/action-button';
import { FormDialog } from '@/components/ui/form-dialog';
import { KeepFresh } from '@/components/ui/keep-fresh';
import { reasonField } from '@/components/ui/options';
import { dotted, Link, PageHeader } from '@/components/ui/page';
import { PagedTable, withNote } from '@/components/ui/table';
import { byId } from '@/lib/base/collections';
import { listConnectors } from '@/lib/connectors/connectors';
import { listUnreadRows } from '@/lib/connectors/unread-rows';
import { listSources } from '@/lib/ingest/sources';

export default async function UnreadRowsPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('sources:read', input);
  const connectors = byId(await read(listConnectors));
  const sources = byId(await read(listSources, t, connectors));
  const source = sources.get(filters.source ?? '');
  const page = await orNotFound(
    read(listUnreadRows, t, { sourceId: filters.source, limit: 100, cursor: filters.cursor }),
  );
  const isFromFiles = source && !connectors.has(source.id);
  return (
    <>
      <PageHeader
        above={<Link href="/sources">{t('nav.sources')}</Link>}
        title={dotted(t('unread.title'), source?.name)}
        lead={`${t('unread.lead')} ${isFromFiles ? t('unread.importAgain') : ''}`}
      >
        {source && page.total > 0 && can('sources:connect') && (
          <>
            {!isFromFiles && (
              <ActionButton label={t('unread.again')} route="POST /sources/{id}/read-again" id={source.id} />
            )}
            <FormDialog
              label={t('unread.discard')}
              intro={t('unread.discardIntro')}
              route="POST /sources/{id}/discard-unread"
              id={source.id}
              fields={[reasonField(t)]}
            />
          </>
        )}
      </PageHeader>
      {page.items.some(({ waiting }) => waiting) && <KeepFresh />}
      <PagedTable
        page={page}
        empty={t('unread.none')}
        columns={[
          [t('unread.place'), ({ place, sourceId }) => withNote(place, !source && sources.get(sourceId)?.name)],
          [t('unread.cause'), ({ cause, waiting }) => withNote(cause, waiting && t('unread.waiting'))],
          [t('unread.since'), ({ firstSeen }) => t.time(firstSeen)],
        ]}
      />
    </>
  );
}
