import type { EventRow, ReceivedEventRow } from '@/db/queries/events';
import { insertEvents } from '@/db/queries/events';
import type { Transaction } from '@/db/store';
import { byId, required } from '@/lib/base/collections';
import type { LineageEvent } from '@/lib/openlineage/event';
import { withoutSecrets } from '@/lib/openlineage/secrets';
import { append } from './log';

export interface IdentifiedEvent {
  id: string;
  event: LineageEvent;
}

export interface IncomingEvent extends IdentifiedEvent {
  bytes: Buffer;
  packed: Buffer;
  source: string;
}

export interface Kept {
  position: number;
  receivedAt: number;
  duplicate: boolean;
}

export function eventRow({ id, event }: IdentifiedEvent, position: number): EventRow {
  return {
    position,
    id,
    environment: event.environment,
    eventType: event.type,
    eventTime: event.time.ms,
    jobNamespace: event.job && withoutSecrets(event.job.name.namespace),
    jobName: event.job && withoutSecrets(event.job.name.name),
    runId: event.run?.runId ?? null,
  };
}

/** Appends the events that are not among those that the log held `earlier`, and says of each where it is. */
export async function keepEvents(
  tx: Transaction,
  incoming: IncomingEvent[],
  earlier: Map<string, ReceivedEventRow>,
  now: number,
): Promise<Kept[]> {
  const fresh = new Map<string, IncomingEvent>();
  for (const one of incoming) if (!earlier.has(one.id) && !fresh.has(one.id)) fresh.set(one.id, one);

  const first = await append(
    tx,
    Array.from(fresh.values(), ({ bytes, packed, source }) => ({ kind: 'event', at: now, source, bytes, packed })),
  );
  const rows = Array.from(fresh.values(), (one, index) => eventRow(one, first + index));
  await insertEvents(tx, rows);

  const added = byId(rows);
  return incoming.map((one) => ({
    position: required(earlier.get(one.id) ?? added.get(one.id), 'event').position,
    receivedAt: earlier.get(one.id)?.receivedAt ?? now,
    duplicate: fresh.get(one.id) !== one,
  }));
}
