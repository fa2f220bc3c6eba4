import { selectRelayed } from '@/db/queries/connectors';
import { selectEventEntries, selectEvents } from '@/db/queries/events';
import { logSize } from '@/db/queries/log';
import { byId, idsOf, pluck, required } from '@/lib/base/collections';
import type { Connector, Turn } from '../connector';
import { deliver, retryRefused, type Send } from './deliver';

// The log is the outbox: a relay keeps its place in it, so ingest does nothing for a target and never waits for one.

const STEP = 100;

export const isRelay = ({ type }: Pick<Connector, 'type'>): boolean => type === 'relay' || type === 'snowflake-lineage';

/** Hands the next production events to `send`, in order, once they have been stored for `delayMs`. */
export async function drain(turn: Turn<number>, delayMs: number, send: Send): Promise<boolean> {
  const { store, connector, cursor, save } = turn;
  await retryRefused(turn, send, 'due');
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
    await deliver(turn, send, event);
  }
  if (through > after) await save(through);
  return through === after + STEP;
}
