import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { AreaHeader } from '@/components/shell/area-header';
import { ActionButton } from '@/components/ui/action-button';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { storedSecretField } from '@/components/ui/options';
import { Fact, Section } from '@/components/ui/page';
import { ChangeDialog, RemoveDialog } from '@/components/ui/row-actions';
import { Table, withNote } from '@/components/ui/table';
import { CONNECTOR_TYPES, type Connector } from '@/lib/connectors/connector';
import { KINDS_OF_CONNECTOR, type ListedConnector, listConnectors } from '@/lib/connectors/connectors';
import { isRelay } from '@/lib/connectors/relay/outbox';

export default async function ConnectorsPage(): Promise<ReactElement> {
  const { read, t, can } = await visit('sources:read');
  const connectors = await read(listConnectors);
  const manages = can('connectors:manage');
  const fieldsFor = (type: Connector['type'], stored: boolean): FieldOf<'POST /connectors'>[] => {
    const { needs, takes } = KINDS_OF_CONNECTOR[type];
    const own = (name: (typeof needs)[number]): FieldOf<'POST /connectors'> => {
      const required = needs.includes(name);
      if (name !== 'secret')
        return { name, label: t(`connector.${name}`), kind: name === 'since' ? 'date' : 'text', required };
      const secret = { name, required: required && !stored, hint: t('connector.secretHint') };
      return type.startsWith('snowflake')
        ? { ...secret, label: t('connector.privateKey'), kind: 'paragraph' }
        : { ...secret, label: t('connector.token'), kind: 'password' };
    };
    return [
      { name: 'name', label: t('field.name'), required: true },
      { name: 'url', label: 'URL', required: true },
      ...[...needs, ...takes].map(own),
    ];
  };
  const state = ({ lastSuccessAt, error, errorAt, progress }: ListedConnector): ReactElement => (
    <>
      <div>{lastSuccessAt ? t('connector.lastSuccess', { time: t.time(lastSuccessAt) }) : t('connector.never')}</div>
      <div className="note">{progress}</div>
      {errorAt && (
        <div className={Date.parse(errorAt) > Date.parse(lastSuccessAt ?? '1970') ? 'text-bad' : 'note'}>
          {t('connector.lastError', { time: t.time(errorAt), error: error ?? '' })}
        </div>
      )}
    </>
  );
  const actions = ({ id, type, ...values }: ListedConnector): ReactElement => {
    const about = { id, title: values.name };
    const fields = [...fieldsFor(type, true), storedSecretField(t)];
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
                    fields={fieldsFor(type, false)}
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
