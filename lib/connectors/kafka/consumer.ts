import type { EachBatchPayload, Kafka } from 'kafkajs';
import { message } from '@/lib/language/translate';
import type { Connector, ConnectorKind, Turn } from '../connector';
import { type Reading, takeIn } from '../made-events';
import { checkSettings, clientSettings, protocolOf } from './settings';

/** The next offset of each partition, as far as this database has its messages. */
type Offsets = Record<number, string>;

interface Position {
  partition: number;
  /** The oldest message that the broker still has. */
  low: bigint;
  /** Null if the group has committed nothing. */
  committed: bigint | null;
}

const COMMIT_MESSAGES = 250;
const SESSION_MS = 15_000;

const groupOf = ({ group }: Connector): string => group ?? 'nachweis';

const clientOf = async ({ connector, secret }: Turn<Offsets>): Promise<Kafka> =>
  (await import('./client')).clientWith(clientSettings(connector, secret));

async function positionsOf(client: Kafka, connector: Connector): Promise<Position[]> {
  const topic = String(connector.topic);
  const admin = client.admin();
  try {
    await admin.connect();
    const ends = await admin.fetchTopicOffsets(topic);
    const [own] = await admin.fetchOffsets({ groupId: groupOf(connector), topics: [topic] });
    return ends.map(({ partition, low }) => {
      const committed = BigInt(own?.partitions.find((one) => one.partition === partition)?.offset ?? -1);
      return { partition, low: BigInt(low), committed: committed < 0 ? null : committed };
    });
  } catch (error) {
    const { message: cause } = error as Error;
    if (!/ECONNRESET|before secure TLS|Closed connection/.test(cause)) throw error;
    throw new Error(`The broker hung up (${cause}). Check that it speaks the protocol ${protocolOf(connector)}.`);
  } finally {
    await admin.disconnect();
  }
}

/** The group's offset, unless the database was restored from a backup and lacks messages before that. */
function startOf({ partition, committed }: Position, held: Offsets): bigint | null {
  const own = held[partition] === undefined ? null : BigInt(held[partition]);
  return own !== null && (committed === null || own < committed) ? own : committed;
}

async function consume(turn: Turn<Offsets>): Promise<boolean> {
  const { store, connector, signal, save } = turn;
  const topic = String(connector.topic);
  const offsets = { ...turn.cursor };
  const placeOf = (partition: number, offset: bigint | string): string => `${topic}[${partition}] @ ${offset}`;
  const client = await clientOf(turn);
  const seeks: { partition: number; offset: string }[] = [];
  for (const position of await positionsOf(client, connector)) {
    const { partition, low, committed } = position;
    const start = startOf(position, offsets);
    if (start === null) continue;
    if (start < low) {
      const fault = message('unread.expired', { count: Number(low - start) });
      await takeIn(store, connector.id, [{ place: placeOf(partition, start), events: [], fault }]);
      seeks.push({ partition, offset: String(low) });
    } else if (start !== committed) seeks.push({ partition, offset: String(start) });
  }

  const consumer = client.consumer({
    groupId: groupOf(connector),
    sessionTimeout: SESSION_MS,
    maxWaitTimeInMs: 1000,
    allowAutoTopicCreation: false,
    retry: { retries: 2, restartOnFailure: async () => false },
  });
  const eachBatch = async ({ batch, heartbeat, resolveOffset, isRunning }: EachBatchPayload): Promise<void> => {
    const { partition, messages } = batch;
    for (let start = 0; start < messages.length && isRunning(); start += COMMIT_MESSAGES) {
      const some = messages.slice(start, start + COMMIT_MESSAGES);
      const readings = some.map(({ offset, value }): Reading => {
        const place = placeOf(partition, offset);
        // A tombstone has no value.
        return value ? { place, events: [value], content: value } : { place, events: [] };
      });
      await takeIn(store, connector.id, readings);
      const last = some.at(-1)?.offset ?? '';
      const offset = String(BigInt(last) + 1n);
      offsets[partition] = offset;
      await save(offsets);
      // Only now. What a kill leaves uncommitted comes again, and ingest knows it by its bytes.
      resolveOffset(last);
      await consumer.commitOffsets([{ topic, partition, offset }]);
      await heartbeat();
    }
  };
  // Null when it was called off.
  const ended = new Promise<Error | null>((resolve) => {
    signal.addEventListener('abort', () => resolve(null));
    consumer.on(consumer.events.CRASH, ({ payload }) => resolve(payload.error));
  });
  try {
    signal.throwIfAborted();
    await consumer.connect();
    await consumer.subscribe({ topic, fromBeginning: true });
    const joined = consumer.run({ autoCommit: false, eachBatch });
    for (const seek of seeks) consumer.seek({ topic, ...seek });
    consumer.on(consumer.events.GROUP_JOIN, () => void save(offsets).catch(() => undefined));
    await joined;
    const error = await ended;
    if (error) throw error;
    return true;
  } finally {
    await consumer.disconnect();
  }
}

/** One turn lasts for as long as the group can be read. */
export const kafkaConsumer: ConnectorKind<Offsets> = {
  needs: ['topic'],
  takes: ['group', 'protocol', 'mechanism', 'user', 'secret', 'authority', 'certificate'],
  everyMs: 0,
  check: checkSettings,
  test: async (turn) => positionsOf(await clientOf(turn), turn.connector),
  step: consume,
};
