import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { AreaHeader } from '@/components/shell/area-header';
import { connectorFields } from '@/components/sources/connector-fields';
import { UnreadLink } from '@/components/sources/unread-link';
import { ActionButton } from '@/components/ui/action-button';
import { FormDialog } from '@/components/ui/form-dialog';
import { KeepFresh } from '@/components/ui/keep-fresh';
import { storedSecretField } from '@/components/ui/options';
import { Badge, Fact, Link, Section, withQuery } from '@/components/ui/page';
import { ChangeDialog, RemoveDialog } from '@/components/ui/row-actions';
import { Table, withNote } from '@/components/ui/table';
import { byId } from '@/lib/base/collections';
import { CONNECTOR_TYPES } from '@/lib/connectors/connector';
import { type ListedConnector, listConnectors } from '@/lib/connectors/connectors';
import { isRelay } from '@/lib/connectors/relay/outbox';
import { listSources } from '@/lib/ingest/sources';

export default async function ConnectorsPage(): Promise<ReactElement> {
  const { read, t, can } = await visit('sources:read');
  const connectors = await read(listConnectors);
  const sources = byId(await read(listSources, t, byId(connectors)));
  const manages = can('connectors:manage');
  const state = ({ id, type, released, lastSuccessAt, error, errorAt, progress }: ListedConnector): ReactElement => (
    <>
      <div>{lastSuccessAt ? t('connector.lastSuccess', { time: t.time(lastSuccessAt) }) : t('connector.never')}</div>
      <div className="note">
        {progress && /^[\d-]+T[\d:.]+Z$/.test(progress)
          ? t('connector.readThrough', { time: t.time(progress) })
          : progress}
      </div>
      {type === 'databricks-catalog' && (
        <div className="flex flex-wrap items-center gap-2">
          {!released && <Badge tone="warn">{t('publication.unreleased')}</Badge>}
          <Link href={withQuery('/sources/publication', { connector: id })}>{t('publication.title')}</Link>
        </div>
      )}
      <UnreadLink t={t} source={sources.get(id)} />
      {errorAt && (
        <div className={Date.parse(errorAt) > Date.parse(lastSuccessAt ?? '1970') ? 'text-bad' : 'note'}>
          {t('connector.lastError', { time: t.time(errorAt), error: error ?? '' })}
        </div>
      )}
    </>
  );
  const actions = ({ id, type, released, ...values }: ListedConnector): ReactElement => {
    const about = { id, title: values.name };
    const fields = [...connectorFields(t, type, true), storedSecretField(t)];
    return (
      <>
        <ActionButton
          {...about}
          label={t('connector.test')}
          route="POST /connectors/{id}/test"
          done={t('connector.works')}
        />
        {isRelay({ type }) && (
          <FormDialog
            {...about}
            label={t('connector.replay')}
            intro={t('connector.replayIntro')}
            route="POST /connectors/{id}/replay"
          />
        )}
        <ChangeDialog {...about} route="PUT /connectors/{id}" fixed={{ type }} fields={fields} values={values} />
        <RemoveDialog {...about} route="DELETE /connectors/{id}" />
      </>
    );
  };
  return (
    <>
      <AreaHeader path="/sources/connectors" />
      <KeepFresh everyMs={5000} />
      <Table
        rows={connectors}
        empty={t('connectors.none')}
        columns={[
          [t('field.name'), ({ name, type, url }) => withNote(name, `${t(`connector.${type}`)} · ${url}`), 'name'],
          [t('label.status'), state],
        ]}
        actions={actions}
        editable={manages}
      />
      {manages && (
        <Section title={t('connectors.add')}>
          <dl>
            {CONNECTOR_TYPES.map((type) => (
              <Fact
                key={type}
                label={t(`connector.${type}`)}
                action={
                  <FormDialog
                    label={t('connector.add')}
                    title={t(`connector.${type}`)}
                    intro={t(`connector.${type}.does`)}
                    route="POST /connectors"
                    fixed={{ type }}
                    fields={connectorFields(t, type, false)}
                  />
                }
              >
                {t(`connector.${type}.does`)}
              </Fact>
            ))}
          </dl>
        </Section>
      )}
    </>
  );
}
