import { z } from 'zod';
import {
  deleteRelayed,
  hastenRefused,
  insertConnectorStates,
  selectConnectorStates,
  updateConnectorState,
} from '@/db/queries/connectors';
import { logSize } from '@/db/queries/log';
import { deleteTask, scheduleTasks } from '@/db/queries/tasks';
import type { Reader, Store, Transaction } from '@/db/store';
import { byId, required } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { found, HttpError, parseInput } from '@/lib/base/http-error';
import { readSecret, writeSecret } from '@/lib/base/secrets';
import { secretAfter, storedSecretSchema } from '@/lib/base/stored-secret';
import { isoTimeOrNull } from '@/lib/base/time';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import {
  type Connector,
  type ConnectorField,
  type ConnectorKind,
  type ConnectorValues,
  connectorValuesSchema,
  firstState,
  secretSchema,
  storedConnectorSchema,
  webAddressSchema,
} from './connector';
import { databricksLineage } from './databricks/lineage';
import { unityCatalog } from './databricks/unity-catalog';
import { kafkaConsumer } from './kafka/consumer';
import { marquezBackfill } from './marquez/backfill';
import { openLineageRelay } from './relay/open-lineage';
import { isRelay } from './relay/outbox';
import { snowflakeLineage } from './snowflake/external-lineage';
import { snowflakeHistory } from './snowflake/history';

export const KINDS_OF_CONNECTOR: Record<Connector['type'], ConnectorKind<never>> = {
  kafka: kafkaConsumer,
  relay: openLineageRelay,
  'snowflake-lineage': snowflakeLineage,
  'snowflake-history': snowflakeHistory,
  'databricks-lineage': databricksLineage,
  'databricks-catalog': unityCatalog,
  marquez: marquezBackfill,
} as Record<Connector['type'], ConnectorKind<never>>;

export const connectorInputSchema = connectorValuesSchema.extend({
  secret: secretSchema.describe('A token, or a private key in PEM. Left out, the stored one stays.'),
  storedSecret: storedSecretSchema,
});
const optional = z.string().nullable();
export const connectorSchema = storedConnectorSchema.extend({
  lastSuccessAt: optional,
  error: optional,
  errorAt: optional,
  progress: optional,
});
export type ListedConnector = z.infer<typeof connectorSchema>;

export const connectorDocuments = collection('connector', storedConnectorSchema);

export async function listConnectors(db: Reader): Promise<ListedConnector[]> {
  const states = byId(await selectConnectorStates(db));
  return (await connectorDocuments.all(db)).map(({ id, body }) => {
    const { lastSuccessAt, error, errorAt, progress } = states.get(id) ?? firstState(id);
    return { ...body, lastSuccessAt: isoTimeOrNull(lastSuccessAt), error, errorAt: isoTimeOrNull(errorAt), progress };
  });
}

export async function getConnector(db: Reader, id: string): Promise<ListedConnector> {
  return found(byId(await listConnectors(db)).get(id), 'notFound.connector');
}

export async function cursorOf(db: Reader, id: string): Promise<unknown> {
  return required(byId(await selectConnectorStates(db)).get(id), 'state').cursor;
}

const differ = (held: ConnectorValues, values: ConnectorValues, ...fields: (keyof ConnectorValues)[]): boolean =>
  fields.some((field) => (held[field] ?? null) !== (values[field] ?? null));

/** A success at one address says nothing of another, and a reader's place belongs to what it reads. */
async function forgetOutdated(tx: Transaction, held: Connector, values: ConnectorValues): Promise<void> {
  if (differ(held, values, 'url'))
    await updateConnectorState(tx, held.id, { lastSuccessAt: null, error: null, errorAt: null });
  if (!isRelay(held) && differ(held, values, 'url', 'since', 'topic', 'group'))
    await updateConnectorState(tx, held.id, { cursor: null, progress: null });
  await hastenRefused(tx, held.id);
}

/** Who gets the credential. */
const hostOf = ({ type, url }: ConnectorValues): string => (type === 'kafka' ? url : new URL(url).origin);

/** With no id it adds a connector. A relay starts with the next event. */
export function saveConnector(
  store: Store,
  actor: Actor,
  given: string | null,
  { secret: typed, storedSecret, ...values }: z.infer<typeof connectorInputSchema>,
): Promise<ListedConnector> {
  const id = given ?? `connector-${randomId()}`;
  return store.transaction(async (tx) => {
    const held = given ? await getConnector(tx, given) : undefined;
    if (held && held.type !== values.type)
      throw new HttpError(400, 'refusal.choice', { field: 'type', value: values.type, allowed: held.type });
    const { needs, check } = KINDS_OF_CONNECTOR[values.type];
    if (!check) parseInput(webAddressSchema, values);
    const hosts = { from: held && hostOf(held), to: hostOf(values) };
    const secret = await secretAfter(tx, id, { secret: typed, storedSecret, ...hosts });
    await writeSecret(tx, id, secret);
    const all: Partial<Record<ConnectorField, unknown>> = { ...values, secret };
    const field = needs.find((name) => !all[name]);
    if (field) throw new HttpError(400, 'refusal.missing', { field });
    check?.(values, secret);
    // Another workspace or another choice of edges is another list.
    const released = held && !differ(held, values, 'url', 'pattern', 'beyond') ? held.released : undefined;
    const changes = [connectorDocuments.change(id, { ...values, id, released })];
    await recordAct(tx, actor, { action: 'connector.save', changes });
    await insertConnectorStates(tx, [firstState(id, isRelay(values) ? (await logSize(tx)) - 1 : null)]);
    if (held) await forgetOutdated(tx, held, values);
    await scheduleTasks(tx, 'connector', [{ id }]);
    return getConnector(tx, id);
  });
}

export function removeConnector(store: Store, actor: Actor, id: string): Promise<ListedConnector> {
  return store.transaction(async (tx) => {
    const connector = await getConnector(tx, id);
    await writeSecret(tx, id, undefined);
    await recordAct(tx, actor, { action: 'connector.remove', changes: [connectorDocuments.change(id, null)] });
    await deleteTask(tx, { kind: 'connector', id });
    return connector;
  });
}

/** Makes a relay send again: the events at these positions, or everything from the first of the log. */
export function replay(
  store: Store,
  actor: Actor,
  id: string,
  positions: number[] | undefined,
): Promise<ListedConnector> {
  return store.transaction(async (tx) => {
    const connector = await getConnector(tx, id);
    if (!isRelay(connector)) throw new HttpError(400, 'refusal.no-relay');
    await deleteRelayed(tx, id, positions);
    const held = Number(await cursorOf(tx, id));
    const cursor = (positions ?? [0]).reduce((lowest, position) => Math.min(lowest, position - 1), held);
    await updateConnectorState(tx, id, { cursor });
    await scheduleTasks(tx, 'connector', [{ id }]);
    await recordAct(tx, actor, { action: 'connector.replay', detail: { id, name: connector.name, positions } });
    return connector;
  });
}

/** Somebody is waiting for the answer. */
const TEST_MS = 120_000;

export async function testConnector(store: Store, id: string): Promise<{ works: true }> {
  const connector = await getConnector(store, id);
  const secret = await readSecret(store, id);
  const signal = AbortSignal.timeout(TEST_MS);
  const turn = { store, connector, secret, signal, cursor: null, save: async () => undefined };
  await KINDS_OF_CONNECTOR[connector.type]
    .test(turn)
    .catch((error: Error) => Promise.reject(new HttpError(409, 'refusal.connection', { cause: error.message })));
  return { works: true };
}
