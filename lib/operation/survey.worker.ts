// Surveying a large estate takes a second, which the thread that answers emitters cannot spare.
import { setTimeout as sleep } from 'node:timers/promises';
import { logSize } from '@/db/queries/log';
import { currentStore } from '@/lib/base/installation';
import { asWorker } from '@/lib/base/worker';
import { publishViews } from '@/lib/explore/views';
import { survey } from '@/lib/findings/survey';
import { MOST_ENTRIES } from '@/lib/lineage/following';
import { announce } from '@/lib/notifications/announce';

const IDLE_MS = 2000;

await asWorker(async () => {
  const store = currentStore();
  for (;;) {
    const [started, size] = [Date.now(), await logSize(store)];
    await survey(store);
    await announce(store);
    await publishViews(store);
    // It keeps to a twentieth of a core.
    await sleep(IDLE_MS + 20 * (Date.now() - started));
    // What it has read is of no more use then, and a new thread takes half the memory of one that starts over.
    if ((await logSize(store)) - size > MOST_ENTRIES) return store.close();
  }
});
