import { and, eq } from 'drizzle-orm';
import { among } from '../dialect';
import { inserter, KEEP_EXISTING } from '../row-writer';
import { connectorStates, relayed } from '../schema/connectors';
import type { Reader, Transaction } from '../store';

export type ConnectorState = typeof connectorStates.$inferSelect;
export type RelayedRow = typeof relayed.$inferSelect;

export const insertConnectorStates = inserter(connectorStates, KEEP_EXISTING);
export const insertRelayed = inserter(relayed, KEEP_EXISTING);

export function selectConnectorStates(db: Reader): Promise<ConnectorState[]> {
  return db.orm.select().from(connectorStates);
}

export async function updateConnectorState(
  tx: Transaction,
  id: string,
  values: Partial<ConnectorState>,
): Promise<void> {
  await tx.orm.update(connectorStates).set(values).where(eq(connectorStates.id, id));
}

export function selectRelayed(
  db: Reader,
  connectorId: string,
  by: { positions: number[] } | { payload: string },
): Promise<RelayedRow[]> {
  return db.orm
    .select()
    .from(relayed)
    .where(
      and(
        eq(relayed.connectorId, connectorId),
        'payload' in by ? eq(relayed.payload, by.payload) : among(relayed.position, by.positions),
      ),
    );
}

export async function deleteRelayed(
  tx: Transaction,
  connectorId: string,
  positions: number[] | undefined,
): Promise<void> {
  await tx.orm
    .delete(relayed)
    .where(and(eq(relayed.connectorId, connectorId), positions && among(relayed.position, positions)));
}
