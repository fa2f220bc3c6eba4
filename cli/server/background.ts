import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '@/db/store';
import { logFault } from '@/lib/base/log';
import { runNextExport } from '@/lib/export/run-exports';
import { rebuildProgress, resumeRebuild } from '@/lib/ingest/rebuild';

interface Task {
  doing: string;
  idleMs: number;
  /** True if there may be more to do at once. */
  step(store: Store): Promise<boolean>;
}

const AFTER_FAULT_MS = 5000;

const TASKS: Task[] = [
  // An export of half-rebuilt projections would be a false record.
  {
    doing: 'rendering exports',
    idleMs: 200,
    step: async (store) => !(await rebuildProgress(store)) && runNextExport(store),
  },
  { doing: 'finishing a rebuild', idleMs: 2000, step: resumeRebuild },
];

/** Each task keeps its state in the database, so it carries on after a restart. Returns the function that stops them. */
export function startBackgroundWork(store: Store): () => void {
  let stopped = false;
  const repeat = async ({ doing, idleMs, step }: Task): Promise<void> => {
    while (!stopped) {
      try {
        await sleep((await step(store)) ? 0 : idleMs);
      } catch (error) {
        if (!stopped) logFault(doing, error);
        await sleep(AFTER_FAULT_MS);
      }
    }
  };
  for (const task of TASKS) void repeat(task);
  return () => {
    stopped = true;
  };
}
