import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '@/db/store';
import { dataFolder } from '@/lib/base/installation';
import { logFault } from '@/lib/base/log';
import { claimTasks, type Task } from '@/lib/base/tasks';
import { checkCommits } from '@/lib/connectors/git/check-commits';
import { runConnector } from '@/lib/connectors/run-connector';
import { scrub } from '@/lib/erasure/apply';
import { followErasures } from '@/lib/erasure/journal';
import { forgetDueRequesters } from '@/lib/erasure/requesters';
import { applyRetention } from '@/lib/erasure/retention';
import { dropFormerParts } from '@/lib/export/pdf/part-cache';
import { RENDER_AHEAD_MS, renderingAhead } from '@/lib/export/render-ahead';
import { runNextExport } from '@/lib/export/run-exports';
import { keepCheckpointing } from '@/lib/export/signing/checkpoint';
import { resumeRebuild } from '@/lib/ingest/rebuild';
import { warnOfDeadlines } from '@/lib/notifications/deadlines';
import { deliver } from '@/lib/notifications/deliveries';
import { remind } from '@/lib/notifications/questionnaires';
import { PROJECT_AHEAD_MS, projectingAhead } from '@/lib/operation/project-ahead';
import { isRebuilding } from '@/lib/projections/projector';

interface Loop {
  doing: string;
  idleMs: number;
  /** True if there may be more to do at once. */
  step(store: Store): Promise<boolean>;
}

const AFTER_FAULT_MS = 5000;
/** Time for connectors to cancel their statements and leave their groups. */
const LEAVING_MS = 5000;

/** Starts the due tasks and does not wait for them: a dead receiver must not hold up the others. */
function sideBySide(doing: string, kind: Task['kind'], run: (task: Task) => Promise<void>): Loop {
  const step = async (store: Store): Promise<boolean> => {
    for (const task of await claimTasks(store, kind, 50)) run(task).catch((error) => logFault(doing, error));
    return false;
  };
  return { doing, idleMs: 500, step };
}

function exportLoops(): Loop[] {
  const { step, renderer } = renderingAhead();
  return [
    // An export of half-rebuilt projections would be a false record.
    {
      doing: 'rendering exports',
      idleMs: 200,
      step: async (store) => !(await isRebuilding(store)) && runNextExport(store, renderer),
    },
    { doing: 'rendering approved versions', idleMs: RENDER_AHEAD_MS, step: (store) => step(store).then(() => false) },
  ];
}

const LOOPS: Loop[] = [
  { doing: 'finishing a rebuild', idleMs: 2000, step: resumeRebuild },
  { doing: 'erasing old events', idleMs: 5000, step: applyRetention },
  { doing: 'scrubbing erased data', idleMs: 2000, step: (store) => scrub(store).then(() => false) },
  { doing: 'noting erasures', idleMs: 2000, step: (store) => followErasures(store).then(() => false) },
  { doing: 'dropping former PDF parts', idleMs: 5000, step: (store) => dropFormerParts(store).then(() => false) },
  { doing: 'signing a checkpoint', idleMs: 60_000, step: (store) => keepCheckpointing(store).then(() => false) },
  { doing: 'checking commits', idleMs: 1000, step: (store) => checkCommits(store, join(dataFolder(), 'mirrors')) },
  { doing: 'mailing questionnaires', idleMs: 5000, step: (store) => remind(store).then(() => false) },
  { doing: 'warning of deadlines', idleMs: 5000, step: (store) => warnOfDeadlines(store).then(() => false) },
  { doing: 'forgetting requesters', idleMs: 60_000, step: (store) => forgetDueRequesters(store).then(() => false) },
];

/** Each loop keeps its state in the database, so it carries on after a restart. Returns the function that stops them. */
export function startBackgroundWork(store: Store): () => Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;
  const repeat = async ({ doing, idleMs, step }: Loop): Promise<void> => {
    while (!signal.aborted) {
      try {
        await sleep((await step(store)) ? 0 : idleMs);
      } catch (error) {
        if (signal.aborted) return;
        logFault(doing, error);
        await sleep(AFTER_FAULT_MS, null, { signal }).catch(() => undefined);
      }
    }
  };
  const turns = new Set<Promise<void>>();
  const connecting = sideBySide('running connectors', 'connector', (task) => {
    const turn = runConnector(store, task, signal).finally(() => turns.delete(turn));
    turns.add(turn);
    return turn;
  });
  const notifying = sideBySide('sending notices', 'delivery', (task) => deliver(store, task));
  const project = projectingAhead(signal);
  const projecting: Loop = {
    doing: 'projecting',
    idleMs: PROJECT_AHEAD_MS,
    step: (store) => project(store).then(() => false),
  };
  for (const loop of [...LOOPS, ...exportLoops(), connecting, notifying, projecting]) void repeat(loop);
  return async () => {
    stop.abort();
    await Promise.race([Promise.allSettled(turns), sleep(LEAVING_MS)]);
  };
}
