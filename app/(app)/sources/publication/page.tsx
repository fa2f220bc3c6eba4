import type { ReactElement } from 'react';
import { type PageInput, visit } from '@/app/_session/visit';
import { FormDialog } from '@/components/ui/form-dialog';
import { dotted, Lines, Link, Notice, PageHeader } from '@/components/ui/page';
import { Table, withNote } from '@/components/ui/table';
import { listConnectors } from '@/lib/connectors/connectors';
import type { PublishedEnd } from '@/lib/connectors/databricks/publication';
import { getPublication } from '@/lib/connectors/databricks/release';

export default async function PublicationPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('sources:read', input);
  const connector = (await read(listConnectors)).find(
    ({ id, type }) => type === 'databricks-catalog' && id === (filters.connector ?? id),
  );
  const publication = connector && (await read(getPublication, connector.id));
  const shown = ({ name, namespace, external }: PublishedEnd): ReactElement =>
    withNote(name || t('graph.hidden'), external ? namespace : t('publication.own'));
  return (
    <>
      <PageHeader
        above={<Link href="/sources/connectors">{t('connectors.title')}</Link>}
        title={dotted(t('publication.title'), connector?.name)}
        lead={t('publication.lead')}
      />
      {publication && !connector.released && (
        <Notice tone="warn">
          <span className="grow">{t('publication.waiting')}</span>
          {can('connectors:manage') && (
            <FormDialog
              label={t('publication.release')}
              look="button-primary"
              intro={t('publication.releaseIntro')}
              route="POST /connectors/{id}/release"
              id={connector.id}
              fixed={{ fingerprint: publication.fingerprint }}
            />
          )}
        </Notice>
      )}
      <Table
        rows={publication?.edges ?? []}
        empty={t(connector ? 'publication.none' : 'notFound.connector')}
        columns={[
          [t('publication.from'), ({ from }) => shown(from)],
          [t('publication.to'), ({ to }) => shown(to)],
          [
            t('publication.columns'),
            ({ columns }) => <Lines lines={columns.map((one) => `${one.source} → ${one.target}`)} />,
          ],
        ]}
      />
    </>
  );
}
