import { setTimeout as sleep } from 'node:timers/promises';
import { markDirty, WHOLE } from '@/db/queries/dirty';
import { selectEventEntries } from '@/db/queries/events';
import { readValue, writeValue } from '@/db/queries/installation';
import { logSize } from '@/db/queries/log';
import { clearProjections, deleteSomeProjections } from '@/db/queries/projections';
import { insertFormerIds } from '@/db/queries/spellings';
import type { Reader, Store, Transaction } from '@/db/store';
import { randomId } from '@/lib/base/digest';
import { logFault } from '@/lib/base/log';
import { parseStored } from '@/lib/evidence/read-events';
import { erasedNameDocuments } from '@/lib/lineage/naming/former-ids';
import { giveWay } from './import-events';
import { type Pace, pace } from './pace';
import type { Projection } from './project-events';
import { projectEvents } from './project-events';

const FEWEST_EVENTS = 20;
const MOST_EVENTS = 500;
const FEWEST_ROWS = 100;
const MOST_ROWS = 4000;
const ABANDONED_MS = 5000;
const PATIENCE_MS = 10_000;

interface Progress {
  /** Log positions: the last one done, and the last one to do. */
  done: number;
  last: number;
  touchedAt: number;
  /** The old projections are still being deleted. All at once would hold up emitters for seconds. */
  deleting?: true;
  /** A migration started it, and nothing is read before it ends. */
  upgrade?: true;
}

async function rebuildProgress(db: Reader): Promise<Progress | undefined> {
  const value = await readValue(db, 'rebuild');
  return value === undefined ? undefined : JSON.parse(value);
}

function noteProgress(tx: Transaction, progress: Omit<Progress, 'touchedAt'>): Promise<void> {
  return writeValue(tx, 'rebuild', JSON.stringify({ ...progress, touchedAt: Date.now() } satisfies Progress));
}

/** Moves the rebuild that is under way on by one transaction. Null when none is. */
async function rebuildStep(tx: Transaction, deleting: Pace, projecting: Pace): Promise<Projection[] | null> {
  const progress = await rebuildProgress(tx);
  if (!progress) return null;
  const started = performance.now();
  const size = await logSize(tx);
  if (progress.deleting) {
    await ((await deleteSomeProjections(tx, deleting.size)) ? noteProgress(tx, progress) : startRebuild(tx));
    deleting.took(performance.now() - started, size);
    return [];
  }
  const done = Math.min(progress.done + projecting.size, progress.last);
  const entries = await selectEventEntries(tx, progress.done, done);
  const events = entries.map((entry) => ({ id: entry.id, event: parseStored(entry) }));
  const projections = await projectEvents(tx, events);
  await (done < progress.last ? noteProgress(tx, { ...progress, done }) : writeValue(tx, 'rebuild', undefined));
  projecting.took(performance.now() - started, size);
  return projections;
}

export async function startRebuild(tx: Transaction): Promise<void> {
  await clearProjections(tx);
  for (const { id, body } of await erasedNameDocuments.all(tx))
    await insertFormerIds(
      tx,
      body.map((successor) => ({ id, ...successor })),
    );
  await markDirty(tx, 'rebuild', WHOLE);
  await writeValue(tx, 'generation', randomId());
  await writeValue(tx, 'unprojected', 'true');
  await noteProgress(tx, { done: -1, last: (await logSize(tx)) - 1 });
}

/**
 * Throws the projections away and makes them again, in short transactions. Ingest goes on meanwhile, because order
 * does not matter. The progress is stored, so a server finishes a rebuild that was killed.
 */
export async function rebuild(store: Store): Promise<{ events: number; failed: number }> {
  await store.transaction(orderRebuild);
  return finishRebuild(store);
}

async function orderRebuild(tx: Transaction): Promise<void> {
  await noteProgress(tx, { done: -1, last: (await logSize(tx)) - 1, deleting: true });
}

/**
 * For a decision that changes how stored events read, which `change` says by returning true. Waits a little for the
 * rebuild, and says whether it is still going on.
 */
export async function changeAndRebuild(store: Store, change: (tx: Transaction) => Promise<boolean>): Promise<boolean> {
  const needed = await store.transaction(async (tx) => (await change(tx)) && orderRebuild(tx).then(() => true));
  return needed && awaitRebuild(store);
}

/** Works on the rebuild that is under way, if any. True if it is still going on after a while. */
export function awaitRebuild(store: Store): Promise<boolean> {
  // After a fault here, the server takes the rebuild over.
  const ended = finishRebuild(store).then(
    () => false,
    (error) => {
      logFault('rebuilding', error);
      return true;
    },
  );
  return Promise.race([ended, sleep(PATIENCE_MS, true, { ref: false })]);
}

/** Ends the rebuild that a migration has started, if there is one. */
export async function finishUpgrade(store: Store, announce: (entries: number) => void): Promise<void> {
  const progress = await rebuildProgress(store);
  if (!progress?.upgrade) return;
  announce(progress.last - progress.done);
  await finishRebuild(store);
}

/** Takes over a rebuild that nobody has moved on lately. */
export async function resumeRebuild(store: Store): Promise<boolean> {
  const progress = await rebuildProgress(store);
  if (progress && progress.touchedAt < Date.now() - ABANDONED_MS) await finishRebuild(store);
  return false;
}

export async function finishRebuild(store: Store): Promise<{ events: number; failed: number }> {
  const total = { events: 0, failed: 0 };
  const deleting = pace(FEWEST_ROWS, MOST_ROWS);
  const projecting = pace(FEWEST_EVENTS, MOST_EVENTS);
  for (;;) {
    await giveWay();
    const projections = await store.transaction((tx) => rebuildStep(tx, deleting, projecting));
    if (!projections) return total;
    total.events += projections.length;
    total.failed += projections.filter(({ warnings }) => warnings[0]?.code === 'projection-failed').length;
  }
}
