import { selectEventEntries } from '@/db/queries/events';
import { readValue, writeValue } from '@/db/queries/installation';
import { hasActSince, logSize } from '@/db/queries/log';
import { clearProjections, thinProjections } from '@/db/queries/projections';
import type { Reader, Store, Transaction } from '@/db/store';
import { sameJson } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import type { IdentifiedEvent } from '@/lib/evidence/keep-events';
import { parseEvent } from '@/lib/openlineage/parse-event';
import { giveWay } from './import-events';
import { projectEvents } from './project-events';

/** Emitters wait for one step, so it takes as many events as fit into this time. */
const STEP_MS = 50;
const [FEWEST, MOST, THINNING_STEP] = [20, 250, 1000];
const ABANDONED_MS = 5000;

interface Progress {
  /** Log positions: the last one done, and the last one to do. */
  done: number;
  last: number;
  touchedAt: number;
  /** The old projections are still being deleted. All at once would hold up emitters for seconds. */
  thinning?: true;
}

export async function rebuildProgress(db: Reader): Promise<Progress | undefined> {
  const value = await readValue(db, 'rebuild');
  return value === undefined ? undefined : JSON.parse(value);
}

function noteProgress(tx: Transaction, progress: Omit<Progress, 'touchedAt'>): Promise<void> {
  return writeValue(tx, 'rebuild', JSON.stringify({ ...progress, touchedAt: Date.now() } satisfies Progress));
}

interface Step {
  events: number;
  failed: number;
  /** How long it held the write lock. */
  ms: number;
}

const NOTHING: Step = { events: 0, failed: 0, ms: STEP_MS };

async function thin(store: Store): Promise<Step> {
  await store.transaction(async (tx) => {
    const progress = await rebuildProgress(tx);
    if (!progress?.thinning) return;
    await ((await thinProjections(tx, THINNING_STEP)) ? noteProgress(tx, progress) : startRebuild(tx));
  });
  await giveWay();
  return NOTHING;
}

/** Projects the next entries of the rebuild that is under way. Null when none is. Emitters get the lock while it reads. */
async function rebuildStep(store: Store, size: number): Promise<Step | null> {
  const [before, progress] = [await logSize(store), await rebuildProgress(store)];
  if (!progress) return null;
  if (progress.thinning) return thin(store);
  const done = Math.min(progress.done + size, progress.last);
  const read = async (db: Reader): Promise<IdentifiedEvent[]> =>
    (await selectEventEntries(db, progress.done, done)).map(({ id, bytes, environment }) => ({
      id,
      event: parseEvent(bytes, environment),
    }));
  const [events] = await Promise.all([read(store), giveWay()]);
  return store.transaction(async (tx) => {
    const started = performance.now();
    if (!sameJson(await rebuildProgress(tx), progress)) return NOTHING;
    // An act since then may have erased one of them.
    const projections = await projectEvents(tx, (await hasActSince(tx, before)) ? await read(tx) : events);
    await (done < progress.last ? noteProgress(tx, { ...progress, done }) : writeValue(tx, 'rebuild', undefined));
    return {
      events: events.length,
      failed: projections.filter(({ warnings }) => warnings[0]?.code === 'projection-failed').length,
      ms: performance.now() - started,
    };
  });
}

export async function startRebuild(tx: Transaction): Promise<void> {
  await clearProjections(tx);
  await writeValue(tx, 'projections', randomId());
  await noteProgress(tx, { done: -1, last: (await logSize(tx)) - 1 });
}

/**
 * Throws the projections away and makes them again, in short transactions. Ingest goes on meanwhile, because order
 * does not matter. The progress is stored, so a server finishes a rebuild that was killed.
 */
export async function rebuild(store: Store): Promise<{ events: number; failed: number }> {
  await store.transaction(async (tx) => noteProgress(tx, { done: -1, last: (await logSize(tx)) - 1, thinning: true }));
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
  let size = FEWEST;
  for (let step = await rebuildStep(store, size); step; step = await rebuildStep(store, size)) {
    total.events += step.events;
    total.failed += step.failed;
    size = Math.max(FEWEST, Math.min(MOST, 2 * size, Math.round((size * STEP_MS) / step.ms)));
  }
  return total;
}
