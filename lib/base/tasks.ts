import {
  deleteTask,
  putTasks,
  renewLease,
  selectDueTasks,
  selectTask,
  type TaskKind,
  type TaskRow,
} from '@/db/queries/tasks';
import type { Store, Transaction } from '@/db/store';
import { randomId } from './digest';
import { logFault } from './log';
import { HOUR_MS } from './time';

/** `attempts` counts this one. */
export type Task = TaskRow & { lease: string };

/** How an attempt ends. With neither wait, the task is done. */
export interface Ending {
  /** Runs in the transaction that releases the task. */
  record?(tx: Transaction): Promise<unknown>;
  retryInMs?: number;
  /** After a success, so the attempts count anew. */
  repeatInMs?: number;
}

/** How long a killed server's task waits. Somebody is watching an export. */
const leaseMs = (kind: TaskKind): number => (kind === 'export' ? 10_000 : 60_000);

/** The wait after a failed attempt, which doubles each time. */
export function backoffMs({ attempts }: Task, firstMs = 30_000, longestMs: number = 6 * HOUR_MS): number {
  return Math.min(firstMs * 2 ** (attempts - 1), longestMs);
}

/** Takes the longest due under one lease, which keeps other servers off them. So each runs at least once. */
export async function claimTasks(store: Store, kind: TaskKind, limit: number): Promise<Task[]> {
  if ((await selectDueTasks(store, kind, 1)).length === 0) return [];
  return store.transaction(async (tx) => {
    const held = { lease: randomId(), dueAt: Date.now() + leaseMs(kind) };
    const due = await selectDueTasks(tx, kind, limit);
    const claimed = due.map((task) => ({ ...task, ...held, attempts: task.attempts + 1 }));
    await putTasks(tx, claimed);
    return claimed;
  });
}

/** Writes nothing if the task has been scheduled anew or passed to another server. */
export function whileLeased(store: Store, task: Task, write: (tx: Transaction) => Promise<unknown>): Promise<void> {
  return store.transaction(async (tx) => {
    if ((await selectTask(tx, task))?.lease === task.lease) await write(tx);
  });
}

/** Makes one attempt, and keeps the lease meanwhile, also for the tasks that were claimed with it. */
export async function runTask(
  store: Store,
  task: Task,
  work: () => Promise<Ending>,
  failed: (error: Error) => Ending,
): Promise<void> {
  const heartbeat = setInterval(() => {
    store
      .transaction((tx) => renewLease(tx, task.kind, task.lease, Date.now() + leaseMs(task.kind)))
      .catch((error) => logFault('renewing a lease', error));
  }, leaseMs(task.kind) / 5);
  const end = ({ record, retryInMs, repeatInMs }: Ending): Promise<void> =>
    whileLeased(store, task, async (tx) => {
      await record?.(tx);
      const wait = retryInMs ?? repeatInMs;
      if (wait === undefined) return deleteTask(tx, task);
      const attempts = retryInMs === undefined ? 0 : task.attempts;
      return putTasks(tx, [{ ...task, attempts, dueAt: Date.now() + wait, lease: null }]);
    });
  try {
    await end(await work());
  } catch (error) {
    await end(failed(error as Error));
  } finally {
    clearInterval(heartbeat);
  }
}
