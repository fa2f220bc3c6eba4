// Surveying a large estate takes a second, which the thread that answers emitters cannot spare.
import { setTimeout as sleep } from 'node:timers/promises';
import { currentStore } from '@/lib/base/installation';
import { publishViews } from '@/lib/explore/views';
import { survey } from '@/lib/findings/survey';
import { announce } from '@/lib/notifications/announce';

const IDLE_MS = 2000;

for (const store = currentStore(); ; ) {
  const started = Date.now();
  await survey(store);
  await announce(store);
  await publishViews(store);
  // It keeps to a twentieth of a core.
  await sleep(IDLE_MS + 20 * (Date.now() - started));
}
