import { setTimeout as sleep } from 'node:timers/promises';
import { getEnvironmentData, setEnvironmentData, threadId } from 'node:worker_threads';
import type { Connection } from './connection';

const LOCK_WAIT_MS = 30_000;
/** A thread that has not asked again within this time is busy with something else, or gone. */
const ASKING_MS = 20n;

const SHARED = 'nachweis write lock';
if (!getEnvironmentData(SHARED)) setEnvironmentData(SHARED, new SharedArrayBuffer(16));
/** The thread that is next, and when it last asked. Workers inherit it. It only orders them: the lock is SQLite's. */
const next = new BigInt64Array(getEnvironmentData(SHARED) as SharedArrayBuffer);

/**
 * SQLite's own wait blocks the thread, and backs off so far that it misses the gaps between another's commits.
 * A busy thread leaves no gaps at all, so it lets one that waits go first.
 */
export async function takeWriteLock(writer: Connection): Promise<void> {
  const self = BigInt(threadId);
  for (const deadline = Date.now() + LOCK_WAIT_MS; ; await sleep(1)) {
    const now = process.hrtime.bigint() / 1_000_000n;
    if (Atomics.load(next, 0) !== self && now - Atomics.load(next, 1) < ASKING_MS && Date.now() <= deadline) continue;
    try {
      await writer.run('begin immediate');
      Atomics.store(next, 1, 0n);
      return;
    } catch (error) {
      if (!(error as { code?: string }).code?.startsWith('SQLITE_BUSY') || Date.now() > deadline) throw error;
      Atomics.store(next, 0, self);
      Atomics.store(next, 1, now);
    }
  }
}
