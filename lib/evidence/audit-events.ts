import { z } from 'zod';
import { markDirty } from '@/db/queries/dirty';
import { appendRevisions, selectDocuments } from '@/db/queries/documents';
import type { Transaction } from '@/db/store';
import { groupBy, idsOf } from '@/lib/base/collections';
import { append } from './log';

export const actorSchema = z.object({ id: z.string(), name: z.string() });
export type Actor = z.infer<typeof actorSchema>;

/** Whoever has the data folder and runs a local command. */
export const COMMAND_LINE: Actor = { id: 'cli', name: 'nachweis CLI' };

/** The installation itself, for what it does unasked. */
export const SYSTEM: Actor = { id: 'system', name: 'Nachweis' };

/** A new revision of a document. A null body removes it. */
export interface Change {
  kind: string;
  id: string;
  body: unknown;
}

export interface AuditEvent {
  action: string;
  changes?: Change[];
  /** What the audit event was about, where it changes no document. Never a secret. */
  detail?: Record<string, unknown>;
}

async function withRevisions(tx: Transaction, changes: Change[]): Promise<(Change & { revision: number })[]> {
  const revised = [];
  for (const [kind, ofKind] of groupBy(changes, (change) => change.kind)) {
    const stored = await selectDocuments(tx, kind, { ids: idsOf(ofKind) });
    const revisions = new Map(stored.map((row) => [row.id, row.revision]));
    // The last change to a document within one audit event is the one that counts.
    for (const change of new Map(ofKind.map((one) => [one.id, one])).values()) {
      revised.push({ ...change, revision: (revisions.get(change.id) ?? 0) + 1 });
    }
  }
  return revised;
}

/** An audit event as its log entry holds it. */
export interface LoggedAuditEvent extends AuditEvent {
  actor: Actor;
  changes: (Change & { revision: number })[];
}

/** The only way a document changes: the log entry and the revisions commit together or not at all. Returns the entry's position. */
export async function recordAct(
  tx: Transaction,
  { id, name }: Actor,
  act: AuditEvent,
  at: number = Date.now(),
): Promise<number> {
  const changes = await withRevisions(tx, act.changes ?? []);
  const bytes = Buffer.from(JSON.stringify({ action: act.action, actor: { id, name }, detail: act.detail, changes }));
  const position = await append(tx, [{ kind: 'act', at, source: id, bytes }]);
  await appendRevisions(
    tx,
    changes.map((change) => ({
      ...change,
      latest: true,
      position,
      at,
      action: act.action,
      actorId: id,
      actorName: name,
    })),
  );
  await markDirty(tx, 'audit-event', [String(position)], position);
  return position;
}
