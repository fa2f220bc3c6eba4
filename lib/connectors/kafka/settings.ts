import type { KafkaConfig, SASLOptions } from 'kafkajs';
import { HttpError, InvalidInput } from '@/lib/base/http-error';
import { message } from '@/lib/language/translate';
import type { ConnectorValues } from '../connector';

const brokersOf = ({ url }: ConnectorValues): string[] => url.split(/\s*,\s*/);

export const protocolOf = ({ protocol, user }: ConnectorValues): string => protocol ?? (user ? 'SASL_SSL' : 'SSL');

/** A password field turns the line breaks of a pasted key into spaces, or drops them. */
const withLines = (pem: string): string =>
  pem.replace(/(-----BEGIN [A-Z ]+-----)([^-]*)/g, (_, head, body) => `${head}\n${body.replace(/\s+/g, '')}\n`);

export function checkSettings(values: ConnectorValues, secret: string | undefined): void {
  const refuse = (field: string, key: 'invalid.brokers' | 'invalid.kafka-protocol' | 'invalid.client-key'): never => {
    throw new InvalidInput([{ field, reason: message(key) }]);
  };
  const { user, authority, certificate } = values;
  const protocol = protocolOf(values);
  const usesSasl = protocol.startsWith('SASL');
  if (!brokersOf(values).every((one) => /^[\w.-]+:\d{1,5}$/.test(one))) refuse('url', 'invalid.brokers');
  if (usesSasl && !(user && secret)) throw new HttpError(400, 'refusal.missing', { field: user ? 'secret' : 'user' });
  if ((user && !usesSasl) || (authority && !protocol.endsWith('SSL')) || (certificate && protocol !== 'SSL'))
    refuse('protocol', 'invalid.kafka-protocol');
  if (certificate && !/BEGIN (RSA |EC )?PRIVATE KEY/.test(secret ?? '')) refuse('secret', 'invalid.client-key');
}

export function clientSettings(values: ConnectorValues, secret: string | undefined): KafkaConfig {
  const { user, mechanism, authority, certificate } = values;
  const protocol = protocolOf(values);
  const login = { mechanism: (mechanism ?? 'SCRAM-SHA-512').toLowerCase(), username: user, password: secret };
  return {
    clientId: 'nachweis',
    brokers: brokersOf(values),
    ssl: protocol.endsWith('SSL') && {
      ca: authority ?? undefined,
      ...(certificate && { cert: certificate, key: withLines(secret ?? '') }),
    },
    sasl: protocol.startsWith('SASL') ? (login as SASLOptions) : undefined,
    connectionTimeout: 10_000,
    // After these, the connector's own backoff takes over and shows the cause.
    retry: { retries: 2 },
  };
}
