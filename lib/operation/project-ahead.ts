import { setTimeout as sleep } from 'node:timers/promises';
import { logSize } from '@/db/queries/log';
import type { Store } from '@/db/store';
import { HttpError } from '@/lib/base/http-error';
import { announce } from '@/lib/notifications/announce';
import { catchUp, isRebuilding } from '@/lib/projections/projector';

export const PROJECT_AHEAD_MS = 1000;
/** Halfway through a burst of events, jobs lack a purpose that they are about to report. So it waits for a pause. */
const PATIENCE_MS = 15_000;
/** Ingest has the database for the rest of the time. */
const SHARE = 1 / 15;

/** Readers project what is dirty themselves. This step does it beforehand, so that they seldom have to. */
export function projectingAhead(signal: AbortSignal): (store: Store) => Promise<void> {
  let size = -1;
  let lastTurn = Date.now();
  const wait = (ms: number): Promise<void> => sleep(ms, undefined, { signal });
  return async (store) => {
    const isQuiet = async (): Promise<boolean> => {
      const before = size;
      size = await logSize(store);
      return size === before;
    };
    if ((await isRebuilding(store)) || (!(await isQuiet()) && Date.now() < lastTurn + PATIENCE_MS)) return;
    const rest = (workedMs: number): Promise<void> =>
      wait(workedMs).then(async () => ((await isQuiet()) ? undefined : wait(workedMs / SHARE)));
    // A rebuild that has begun meanwhile is no fault.
    await catchUp(store, rest).catch((error) => (error instanceof HttpError ? undefined : Promise.reject(error)));
    const started = Date.now();
    await announce(store);
    await wait((Date.now() - started) / SHARE);
    lastTurn = Date.now();
  };
}
