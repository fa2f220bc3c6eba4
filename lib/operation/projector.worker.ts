// Readers project what is dirty themselves. This thread does it beforehand, so that they seldom have to.

import { setTimeout as sleep } from 'node:timers/promises';
import { logSize } from '@/db/queries/log';
import { HttpError } from '@/lib/base/http-error';
import { currentStore } from '@/lib/base/installation';
import { asWorker } from '@/lib/base/worker';
import { announce } from '@/lib/notifications/announce';
import { catchUp, isRebuilding } from '@/lib/projections/projector';

const IDLE_MS = 1000;
/** Halfway through a burst of events, jobs lack a purpose that they are about to report. So it waits for a pause. */
const PATIENCE_MS = 15_000;
/** Ingest has the database for the rest of the time. */
const SHARE = 1 / 15;

await asWorker(async () => {
  const store = currentStore();
  let size = -1;
  let lastTurn = Date.now();
  const isQuiet = async (): Promise<boolean> => {
    const before = size;
    size = await logSize(store);
    return size === before;
  };
  for (; ; await sleep(IDLE_MS)) {
    if ((await isRebuilding(store)) || (!(await isQuiet()) && Date.now() < lastTurn + PATIENCE_MS)) continue;
    const rest = (workedMs: number): Promise<void> =>
      sleep(workedMs).then(async () => ((await isQuiet()) ? undefined : sleep(workedMs / SHARE)));
    // A rebuild that has begun meanwhile is no fault.
    await catchUp(store, rest).catch((error) => (error instanceof HttpError ? undefined : Promise.reject(error)));
    const started = Date.now();
    await announce(store);
    await sleep((Date.now() - started) / SHARE);
    lastTurn = Date.now();
  }
});
