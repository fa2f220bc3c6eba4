import { setTimeout as sleep } from 'node:timers/promises';
import { replaceBodies } from '@/db/queries/documents';
import { deleteCommitChecks, eraseHistory, forgetNotesOf } from '@/db/queries/erasure';
import { renameEvents, selectEventBytesAt } from '@/db/queries/events';
import { readValue, writeValue } from '@/db/queries/installation';
import { eraseEntries, selectEntries } from '@/db/queries/log';
import type { Store, Transaction } from '@/db/store';
import { idsOf, indexBy, pluck, required } from '@/lib/base/collections';
import { digest, sha256 } from '@/lib/base/digest';
import { type Actor, type Change, recordAct, SYSTEM } from '@/lib/evidence/audit-events';
import { eventRow } from '@/lib/evidence/keep-events';
import { contentHash } from '@/lib/evidence/log';
import { parseAuditEvent } from '@/lib/evidence/verify-entries';
import { startRebuild } from '@/lib/ingest/rebuild';
import { parseEvent } from '@/lib/openlineage/parse-event';

/** What an erasure does. It never holds the erased text, so it can be kept and done again on a restored backup. */
export interface Erasure {
  /** Events and audit events, with what takes their place. */
  entries: { position: number; outline: string }[];
  history?: { position: number; body: string | null }[];
  commitCheckIds?: string[];
  changes?: Change[];
  /** A name has changed, so every projection has to be made again. */
  renames?: boolean;
}

/** The only way that anything in the log or the history changes. Returns the position of its own audit event. */
export async function applyErasure(tx: Transaction, actor: Actor, reason: string, erasure: Erasure): Promise<number> {
  const { entries, history = [], commitCheckIds = [], changes, renames } = erasure;
  const positions = pluck(entries, 'position');
  const held = indexBy(await selectEntries(tx, positions), ({ position }) => position);
  const events = await selectEventBytesAt(tx, positions);
  const detail = {
    reason,
    events: idsOf(events),
    outlines: Object.fromEntries(entries.map(({ position, outline }) => [position, sha256(outline)])),
    history: Object.fromEntries(history.map(({ position, body }) => [position, digest(body)])),
    checks: commitCheckIds,
  };
  const actPosition = await recordAct(tx, actor, { action: 'events.erase', detail, changes });
  const rows = entries.map(({ position, outline }) => {
    const { kind, erasure: earlier, salt, bytes } = required(held.get(position), 'entry');
    const content = earlier?.content ?? contentHash(salt, required(bytes, 'the entry’s content'));
    return { kind, position, outline: Buffer.from(outline), actPosition, content };
  });
  await eraseEntries(tx, rows);
  for (const { kind, position, outline } of rows)
    if (kind === 'act') await replaceBodies(tx, position, parseAuditEvent(outline).changes);
  await forgetNotesOf(tx, idsOf(events));
  await deleteCommitChecks(tx, commitCheckIds);
  await eraseHistory(tx, history, actPosition);
  await writeValue(tx, 'scrub', String(actPosition));
  if (actor.id !== SYSTEM.id) await writeValue(tx, 'erased', String(actPosition));
  if (!renames) return actPosition;
  const renamed = (await selectEventBytesAt(tx, positions)).map(({ id, position, bytes, environment }) =>
    eventRow({ id, event: parseEvent(bytes, environment) }, position),
  );
  await renameEvents(tx, renamed);
  await startRebuild(tx);
  return actPosition;
}

/** Clears the database's own journal of what was erased. False while a long read is in the way. */
export async function scrub(store: Store, tries: number = 1): Promise<boolean> {
  const pending = await readValue(store, 'scrub');
  if (!pending) return true;
  if (!(await store.scrub())) return tries > 1 && sleep(100).then(() => scrub(store, tries - 1));
  await store.transaction(
    async (tx) => (await readValue(tx, 'scrub')) === pending && writeValue(tx, 'scrub', undefined),
  );
  return true;
}
