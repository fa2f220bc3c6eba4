import { z } from 'zod';
import type { ConnectorState } from '@/db/queries/connectors';
import type { Store } from '@/db/store';
import type { Stretch } from './made-events';

const text = z.string().trim().min(1).max(500);

export const CONNECTOR_TYPES = [
  'kafka',
  'relay',
  'snowflake-lineage',
  'snowflake-history',
  'databricks-lineage',
  'databricks-catalog',
  'marquez',
] as const;

export const KAFKA_PROTOCOLS = ['SASL_SSL', 'SSL', 'SASL_PLAINTEXT', 'PLAINTEXT'] as const;
export const SASL_MECHANISMS = ['SCRAM-SHA-512', 'SCRAM-SHA-256', 'PLAIN'] as const;

const certificates = z.string().trim().max(100_000).includes('-----BEGIN CERTIFICATE-----', 'invalid.certificates');
const publicPem = certificates.refine((pem) => !pem.includes('PRIVATE KEY'), 'invalid.certificates').nullish();

export const connectorValuesSchema = z.strictObject({
  type: z.enum(CONNECTOR_TYPES),
  name: text,
  url: z
    .string()
    .trim()
    .min(1)
    .max(2000)
    .refine((url) => !/[@?]/.test(url), 'invalid.credentials')
    .transform((url) => url.replace(/\/+$/, ''))
    .pipe(z.string())
    .describe('An http or https URL. Kafka: HOST:PORT of its brokers, with commas between.'),
  account: text.nullish().describe('Snowflake: ORG-ACCOUNT, or a locator'),
  user: text.nullish(),
  clientId: text.nullish().describe('Databricks: a service principal, whose OAuth secret is then the secret'),
  warehouse: text.nullish().describe('Snowflake: its name. Databricks: its id.'),
  pattern: text.nullish().describe('Unity Catalog: only edges with an end that fits'),
  beyond: text.nullish().describe('Unity Catalog: also edges outside Databricks, if both ends fit'),
  since: z.iso.date().nullish().describe('How far back to read. Default: a week, and for Marquez everything.'),
  topic: text.nullish(),
  group: text.nullish().describe('Kafka: the consumer group. Default: nachweis.'),
  protocol: z.enum(KAFKA_PROTOCOLS).nullish().describe('Kafka. Default: SASL_SSL with a user, SSL without.'),
  mechanism: z.enum(SASL_MECHANISMS).nullish().describe('Kafka. Default: SCRAM-SHA-512.'),
  authority: publicPem.describe('Kafka: the certificates, in PEM, that the brokers’ must lead to'),
  certificate: publicPem.describe('Kafka: a client certificate in PEM, whose key is then the secret'),
});
export type ConnectorValues = z.infer<typeof connectorValuesSchema>;

export const storedConnectorSchema = connectorValuesSchema.extend({
  id: z.string(),
  released: z.boolean().optional().describe('Unity Catalog: somebody has seen the list and let it be published'),
});
export type Connector = z.infer<typeof storedConnectorSchema>;
export type ConnectorField = Exclude<keyof ConnectorValues, 'type' | 'name' | 'url'> | 'secret';

/** One turn of a connector. `save` makes its progress durable; a turn that throws is repeated from there. */
export interface Turn<Cursor> {
  store: Store;
  connector: Connector;
  secret: string | undefined;
  cursor: Cursor | null;
  /** The connector was changed or removed, or the server is stopping. */
  signal: AbortSignal;
  save(cursor: Cursor, progress?: string): Promise<void>;
}

export interface ConnectorKind<Cursor = unknown> {
  needs: ConnectorField[];
  takes: ConnectorField[];
  everyMs: number;
  /** Refuses settings that do not go together. By default, it takes any http or https URL. */
  check?(values: ConnectorValues, secret: string | undefined): void;
  /** Rejects with the cause if the other side cannot be used. It changes nothing there, unless an event is overdue. */
  test(turn: Turn<Cursor>): Promise<unknown>;
  /** True if there is more to do at once. */
  step(turn: Turn<Cursor>): Promise<boolean>;
  /** Reads a part of the source's history once more. */
  readStretch?(turn: Turn<Cursor>, stretch: Stretch): Promise<unknown>;
}

/** A connector's or a repository's credential, as a form sends it. */
export const secretSchema = z.string().max(20_000).nullish();

export const firstState = (id: string, cursor: unknown = null): ConnectorState => ({
  id,
  cursor,
  progress: null,
  lastSuccessAt: null,
  error: null,
  errorAt: null,
});

export const webAddressSchema = z.object({ url: z.url({ protocol: /^https?$/ }) });
