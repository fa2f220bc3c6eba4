import { insertRelayed, type RelayedRow, selectRelayed } from '@/db/queries/connectors';
import { type StoredEvent, selectEventEntries, selectEvents } from '@/db/queries/events';
import { logSize } from '@/db/queries/log';
import { byId, idsOf, pluck, required } from '@/lib/base/collections';
import { type Message, message } from '@/lib/language/translate';
import type { Connector, Turn } from '../connector';
import { HttpFault } from '../http';

// The log is the outbox: a relay keeps its place in it, so ingest does nothing for a target and never waits for one.

export type Fate = Pick<RelayedRow, 'status'> & { detail?: Message; payload?: string };

const STEP = 100;

export const isRelay = ({ type }: Pick<Connector, 'type'>): boolean => type === 'relay' || type === 'snowflake-lineage';

/** Whether the target has judged the event itself, so that sending it again would not help. */
export const refusesEvent = (error: unknown): error is HttpFault =>
  error instanceof HttpFault && [400, 409, 413, 422].includes(error.status);

/** Hands the next production events to `send`, in order, once they have been stored for `delayMs`. */
export async function drain(
  { store, connector, cursor, save }: Turn<number>,
  delayMs: number,
  send: (event: StoredEvent) => Promise<Fate>,
): Promise<boolean> {
  const after = cursor ?? -1;
  let through = Math.min(after + STEP, (await logSize(store)) - 1);
  const events = (await selectEventEntries(store, after, through)).filter((event) => !event.environment);
  const relayed = await selectRelayed(store, connector.id, { positions: pluck(events, 'position') });
  const done = new Set(pluck(relayed, 'position'));
  const received = byId(await selectEvents(store, idsOf(events)));
  for (const event of events.filter(({ position }) => !done.has(position))) {
    if (required(received.get(event.id), 'event').receivedAt > Date.now() - delayMs) {
      through = event.position - 1;
      break;
    }
    const fate: Fate = await send(event).catch((error): Fate | Promise<never> =>
      refusesEvent(error)
        ? { status: 'refused', detail: message('relay.answer', { answer: error.message }) }
        : Promise.reject(error),
    );
    const { status, detail = null, payload = null } = fate;
    const row = { connectorId: connector.id, position: event.position, status, detail, payload, at: Date.now() };
    await store.transaction((tx) => insertRelayed(tx, [row]));
  }
  if (through > after) await save(through);
  return through === after + STEP;
}
