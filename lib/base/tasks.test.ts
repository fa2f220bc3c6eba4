import { expect, it, vi } from 'vitest';
import { countTasks, scheduleTasks } from '@/db/queries/tasks';
import { installation, travelTo } from '@/lib/testing/installation';
import { backoffMs, claimTasks, runTask } from './tasks';

async function given() {
  const { store } = installation();
  const schedule = () => store.transaction((tx) => scheduleTasks(tx, 'delivery', [{ id: 'a' }]));
  await schedule();
  return { store, schedule, claim: () => claimTasks(store, 'delivery', 10) };
}

it('gives a task to one server, and to the next when the lease has run out', async () => {
  const { store, claim } = await given();
  const [first, ...others] = (await Promise.all([claim(), claim()])).flat();
  expect(others).toEqual([]);
  travelTo(Date.now() + 61_000);
  const [second] = await claim();
  const recorded = [];
  for (const task of [first, second])
    await runTask(store, task, async () => ({ record: () => recorded.push(task.attempts) }));
  expect([recorded, await countTasks(store, 'delivery')]).toEqual([[2], 0]);
});

it('waits twice as long after each failure', async () => {
  const { store, claim } = await given();
  let [task] = await claim();
  for (const wait of [30_000, 60_000]) {
    travelTo(Date.now());
    await runTask(
      store,
      task,
      () => Promise.reject(new Error('down')),
      () => ({ retryInMs: backoffMs(task) }),
    );
    travelTo(Date.now() + wait - 1);
    expect(await claim()).toEqual([]);
    travelTo(Date.now() + 1);
    [task] = await claim();
  }
  expect(task.attempts).toBe(3);
});

it('does not let an attempt that was under way pass for one scheduled since', async () => {
  const { store, schedule, claim } = await given();
  const [task] = await claim();
  const record = vi.fn();
  await runTask(store, task, () => schedule().then(() => ({ record })));
  expect(record).not.toHaveBeenCalled();
  expect(await claim()).toMatchObject([{ id: 'a', attempts: 1 }]);
});
