import type { FieldOf } from '@/components/ui/field';
import { plainOptions } from '@/components/ui/options';
import { type Connector, type ConnectorField, KAFKA_PROTOCOLS, SASL_MECHANISMS } from '@/lib/connectors/connector';
import { KINDS_OF_CONNECTOR } from '@/lib/connectors/connectors';
import type { Translator } from '@/lib/language/translate';

type Field = FieldOf<'POST /connectors'>;

const ADDRESSES: Record<string, string> = {
  snowflake: 'https://org-account.snowflakecomputing.com',
  databricks: 'https://dbc-1234.cloud.databricks.com',
  kafka: 'broker-1:9093, broker-2:9093',
};

function secretField(t: Translator, type: Connector['type']): Pick<Field, 'label' | 'kind'> {
  if (type.startsWith('snowflake')) return { label: t('connector.privateKey'), kind: 'paragraph' };
  if (type === 'kafka') return { label: t('connector.kafkaSecret'), kind: 'password' };
  return {
    label: t(type.startsWith('databricks') ? 'connector.databricksSecret' : 'connector.token'),
    kind: 'password',
  };
}

/** The form of one type of connector. `stored` is true where it changes one, whose secret may stay. */
export function connectorFields(t: Translator, type: Connector['type'], stored: boolean): Field[] {
  const { needs, takes } = KINDS_OF_CONNECTOR[type];
  const particular: Partial<Record<ConnectorField, Partial<Field>>> = {
    since: { kind: 'date', hint: type === 'marquez' ? undefined : t('connector.sinceHint') },
    warehouse: type.startsWith('databricks') ? { label: t('connector.warehouseId') } : {},
    pattern: { hint: t('connector.patternHint') },
    beyond: { hint: t('connector.patternHint') },
    group: { hint: t('connector.default', { value: 'nachweis' }) },
    protocol: { options: plainOptions([...KAFKA_PROTOCOLS]), hint: t('connector.protocolHint') },
    mechanism: {
      options: plainOptions([...SASL_MECHANISMS]),
      hint: t('connector.default', { value: SASL_MECHANISMS[0] }),
    },
    authority: { kind: 'paragraph' },
    certificate: { kind: 'paragraph' },
  };
  const own = (name: ConnectorField): Field => {
    const required = needs.includes(name);
    return name === 'secret'
      ? {
          name,
          ...secretField(t, type),
          required: required && !stored,
          hint: stored ? t('connector.secretHint') : undefined,
        }
      : { name, label: t(`connector.${name}`), required, ...particular[name] };
  };
  const example = ADDRESSES[type.split('-')[0] ?? ''];
  return [
    { name: 'name', label: t('field.name'), required: true },
    {
      name: 'url',
      label: type === 'kafka' ? t('connector.brokers') : 'URL',
      required: true,
      hint: example && t('connector.example', { value: example }),
    },
    ...[...needs, ...takes].map(own),
  ];
}
