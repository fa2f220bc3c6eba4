import { and, asc, desc, eq, gt, type SQL } from 'drizzle-orm';
import { among } from '../dialect';
import { inserter, KEEP_EXISTING, upserter } from '../row-writer';
import { connectorStates, relayed } from '../schema/connectors';
import type { Reader, Transaction } from '../store';

export type ConnectorState = typeof connectorStates.$inferSelect;
export type RelayedRow = typeof relayed.$inferSelect;

export const insertConnectorStates = inserter(connectorStates, KEEP_EXISTING);
export const putRelayed = upserter(
  relayed,
  [relayed.connectorId, relayed.position],
  [relayed.status, relayed.detail, relayed.payload, relayed.at],
);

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

const withStatus = (connectorId: string, status: RelayedRow['status']): SQL | undefined =>
  and(eq(relayed.connectorId, connectorId), eq(relayed.status, status));

/** -1 if the target has accepted nothing. */
export async function lastAccepted(db: Reader, connectorId: string): Promise<number> {
  const [row] = await db.orm
    .select({ position: relayed.position })
    .from(relayed)
    .where(withStatus(connectorId, 'accepted'))
    .orderBy(desc(relayed.position))
    .limit(1);
  return row?.position ?? -1;
}

export function selectRefused(db: Reader, connectorId: string, after: number, limit: number): Promise<RelayedRow[]> {
  return db.orm
    .select()
    .from(relayed)
    .where(and(withStatus(connectorId, 'refused'), gt(relayed.position, after)))
    .orderBy(asc(relayed.position))
    .limit(limit);
}

/** Makes the refusals since the last acceptance look long ago, so that they are tried again at once. */
export async function hastenRefused(tx: Transaction, connectorId: string): Promise<void> {
  const since = gt(relayed.position, await lastAccepted(tx, connectorId));
  await tx.orm
    .update(relayed)
    .set({ at: 0 })
    .where(and(withStatus(connectorId, 'refused'), since));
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
