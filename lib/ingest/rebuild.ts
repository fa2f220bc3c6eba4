import { selectEventEntries } from '@/db/queries/events';
import { readValue, writeValue } from '@/db/queries/installation';
import { logSize } from '@/db/queries/log';
import { clearProjections } from '@/db/queries/projections';
import type { Reader, Store, Transaction } from '@/db/store';
import { parseEvent } from '@/lib/openlineage/parse-event';
import { giveWay } from './import-events';
import { projectEvents } from './project-events';

const STEP = 250;
const ABANDONED_MS = 5000;

interface Progress {
  /** Log positions: the last one done, and the last one to do. */
  done: number;
  last: number;
  touchedAt: number;
}

export async function rebuildProgress(db: Reader): Promise<Progress | undefined> {
  const value = await readValue(db, 'rebuild');
  return value === undefined ? undefined : JSON.parse(value);
}

/** Projects the next events of the rebuild that is under way. Null when none is. */
export function rebuildStep(store: Store): Promise<{ events: number; failed: number } | null> {
  return store.transaction(async (tx) => {
    const progress = await rebuildProgress(tx);
    if (!progress) return null;
    const done = Math.min(progress.done + STEP, progress.last);
    const entries = await selectEventEntries(tx, progress.done, done);
    const projections = await projectEvents(
      tx,
      entries.map(({ id, bytes, environment }) => ({ id, event: parseEvent(bytes, environment) })),
    );
    await writeValue(
      tx,
      'rebuild',
      done < progress.last ? JSON.stringify({ ...progress, done, touchedAt: Date.now() }) : undefined,
    );
    return {
      events: entries.length,
      failed: projections.filter(({ warnings }) => warnings[0]?.code === 'projection-failed').length,
    };
  });
}

export async function startRebuild(tx: Transaction): Promise<void> {
  await clearProjections(tx);
  await writeValue(
    tx,
    'rebuild',
    JSON.stringify({ done: -1, last: (await logSize(tx)) - 1, touchedAt: Date.now() } satisfies Progress),
  );
}

/**
 * Throws the projections away and makes them again, in short transactions. Ingest goes on meanwhile, because order
 * does not matter. The progress is stored, so a server finishes a rebuild that was killed.
 */
export async function rebuild(store: Store): Promise<{ events: number; failed: number }> {
  await store.transaction(startRebuild);
  return finishRebuild(store);
}

/** Takes over a rebuild that nobody has moved on lately. */
export async function resumeRebuild(store: Store): Promise<boolean> {
  const progress = await rebuildProgress(store);
  if (progress && progress.touchedAt < Date.now() - ABANDONED_MS) await finishRebuild(store);
  return false;
}

async function finishRebuild(store: Store): Promise<{ events: number; failed: number }> {
  const total = { events: 0, failed: 0 };
  for (let step = await rebuildStep(store); step; step = await rebuildStep(store)) {
    total.events += step.events;
    total.failed += step.failed;
    await giveWay();
  }
  return total;
}
