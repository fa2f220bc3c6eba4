import { z } from 'zod';
import { selectConnectorStates, selectRelayed } from '@/db/queries/connectors';
import type { Reader } from '@/db/store';
import { byId, indexBy, pluck } from '@/lib/base/collections';
import type { EventSummary } from '@/lib/evidence/read-events';
import type { Translator } from '@/lib/language/translate';
import { CONNECTOR_TYPES } from '../connector';
import { listConnectors } from '../connectors';
import { isRelay } from './outbox';

export const relayStatusSchema = z.object({
  connectorId: z.string(),
  name: z.string(),
  type: z.enum(CONNECTOR_TYPES),
  events: z.array(
    z.object({
      index: z.int(),
      eventType: z.string().nullable(),
      status: z.enum(['waiting', 'accepted', 'refused', 'left-out']),
      detail: z.string().nullable(),
    }),
  ),
});
export type TargetStatus = z.infer<typeof relayStatusSchema>;

/** What each relay's target was sent of these events. */
export async function relayStatus(db: Reader, events: EventSummary[], t: Translator): Promise<TargetStatus[]> {
  const states = byId(await selectConnectorStates(db));
  const targets = (await listConnectors(db)).filter(isRelay);
  return Promise.all(
    targets.map(async ({ id, name, type }) => {
      const rows = indexBy(await selectRelayed(db, id, { positions: pluck(events, 'index') }), (row) => row.position);
      const fates = events.map(({ index, eventType }): TargetStatus['events'][number] => {
        const row = rows.get(index);
        const status = row?.status ?? (index > Number(states.get(id)?.cursor) ? 'waiting' : 'left-out');
        return { index, eventType, status, detail: row?.detail && db.visibility.freeText ? t.say(row.detail) : null };
      });
      return { connectorId: id, name, type, events: fates };
    }),
  );
}
