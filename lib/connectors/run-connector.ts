import { updateConnectorState } from '@/db/queries/connectors';
import { selectTask } from '@/db/queries/tasks';
import type { Store } from '@/db/store';
import { logFault } from '@/lib/base/log';
import { readSecret } from '@/lib/base/secrets';
import { backoffMs, type Ending, runTask, type Task, whileLeased } from '@/lib/base/tasks';
import { HOUR_MS } from '@/lib/base/time';
import { cursorOf, getConnector, KINDS_OF_CONNECTOR } from './connectors';
import { isRelay } from './relay/outbox';
import { TooMuch } from './stretches';
import { readAgain } from './unread-rows';

const WATCH_MS = 1000;
/** Every further try would cost the customer a statement that runs into its time limit. */
const OVERLOADED_MS = 6 * HOUR_MS;

/** One turn of a connector. It is called off when the task passes to another turn, or on `stopping`. */
export async function runConnector(store: Store, task: Task, stopping?: AbortSignal): Promise<void> {
  const { id } = task;
  const calledOff = new AbortController();
  const { signal } = calledOff;
  const watch = setInterval(() => {
    if (stopping?.aborted) return calledOff.abort();
    selectTask(store, task).then(
      (held) => held?.lease !== task.lease && calledOff.abort(),
      (error) => logFault('watching a connector', error),
    );
  }, WATCH_MS);
  const attempt = async (): Promise<Ending> => {
    const connector = await getConnector(store, id);
    const kind = KINDS_OF_CONNECTOR[connector.type];
    // A relay also moves on past entries that it does not send. Its success is an accepted event.
    const success = (): { lastSuccessAt?: number } => (isRelay(connector) ? {} : { lastSuccessAt: Date.now() });
    const save = (cursor: unknown, progress?: string): Promise<void> =>
      whileLeased(store, task, (tx) => updateConnectorState(tx, id, { cursor, progress, ...success() }));
    const cursor = (await cursorOf(store, id)) as never;
    const turn = { store, connector, secret: await readSecret(store, id), cursor, save, signal };
    await readAgain(kind, turn);
    return { repeatInMs: (await kind.step(turn)) ? 0 : kind.everyMs };
  };
  const failed = (error: Error): Ending =>
    signal.aborted
      ? { repeatInMs: 0 }
      : {
          record: (tx) => updateConnectorState(tx, id, { error: error.message.slice(0, 500), errorAt: Date.now() }),
          retryInMs: error instanceof TooMuch ? OVERLOADED_MS : backoffMs(task, 1000, 15 * 60_000),
        };
  await runTask(store, task, attempt, failed).finally(() => clearInterval(watch));
}
