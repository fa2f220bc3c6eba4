import {
  lastAccepted,
  putRelayed,
  type RelayedRow,
  selectRefused,
  updateConnectorState,
} from '@/db/queries/connectors';
import { type StoredEvent, selectEventEntries, selectEvents } from '@/db/queries/events';
import { required, sortBy } from '@/lib/base/collections';
import { type Message, message } from '@/lib/language/translate';
import type { Turn } from '../connector';
import { HttpFault } from '../http';

// A refusal may be about the event, or the target may refuse everything. So it stays in doubt, and is tried again,
// until the target accepts another event and then still refuses this one.

export type Fate = Pick<RelayedRow, 'status'> & { detail?: Message; payload?: string; error?: string };
export type Send = (event: StoredEvent) => Promise<Fate>;

const PAGE = 100;
const WAIT_MS = { least: 1000, most: 15 * 60_000 };

/** Whether the answer may be about the event itself, and so must not hold up the others. */
export const refusesEvent = (error: unknown): error is HttpFault =>
  error instanceof HttpFault && [400, 409, 413, 422].includes(error.status);

function attempt(send: Send, event: StoredEvent): Promise<Fate> {
  return send(event).catch((error): Fate | Promise<never> =>
    refusesEvent(error)
      ? { status: 'refused', detail: message('relay.answer', { answer: error.message }), error: error.message }
      : Promise.reject(error),
  );
}

function record({ store, connector: { id } }: Turn<number>, position: number, fate: Fate): Promise<void> {
  const { status, detail = null, payload = null, error } = fate;
  const at = Date.now();
  return store.transaction(async (tx) => {
    await putRelayed(tx, [{ connectorId: id, position, status, detail, payload, at }]);
    if (status === 'accepted') await updateConnectorState(tx, id, { lastSuccessAt: at });
    if (error) await updateConnectorState(tx, id, { error, errorAt: at });
  });
}

async function eventAt({ store }: Turn<number>, position: number): Promise<StoredEvent> {
  return required((await selectEventEntries(store, position - 1, position))[0], 'event');
}

async function inDoubt({ store, connector: { id } }: Turn<number>): Promise<RelayedRow[]> {
  return selectRefused(store, id, await lastAccepted(store, id), PAGE);
}

/** An acceptance is recorded after the doubtful have gone again, so that a kill in between loses none. */
export async function deliver(turn: Turn<number>, send: Send, event: StoredEvent): Promise<Fate> {
  const fate = await attempt(send, event);
  let doubtful = fate.status === 'accepted' ? await inDoubt(turn) : [];
  while (doubtful.length > 0) {
    for (const { position } of doubtful.filter((row) => row.position !== event.position))
      await record(turn, position, await attempt(send, await eventAt(turn, position)));
    doubtful = await selectRefused(turn.store, turn.connector.id, required(doubtful.at(-1), 'row').position, PAGE);
  }
  await record(turn, event.position, fate);
  return fate;
}

/** Tries the doubtful in turn, one at a time. The wait doubles with the age of the first. */
export async function retryRefused(turn: Turn<number>, send: Send, when: 'due' | 'now'): Promise<Fate | undefined> {
  const rows = await inDoubt(turn);
  const [next, ...others] = sortBy(rows, ({ at }) => at);
  if (!next) return undefined;
  const [first] = await selectEvents(turn.store, [(await eventAt(turn, required(rows[0], 'row').position)).id]);
  const triedAt = (others.at(-1) ?? next).at;
  const wait = Math.min(WAIT_MS.most, Math.max(WAIT_MS.least, triedAt - required(first, 'event').receivedAt));
  if (when === 'due' && Date.now() < triedAt + wait) return undefined;
  return deliver(turn, send, await eventAt(turn, next.position));
}
