import { insertExportFiles, selectExports, updateExport } from '@/db/queries/exports';
import type { Store } from '@/db/store';
import { required } from '@/lib/base/collections';
import { sha256 } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import { logFault } from '@/lib/base/log';
import { claimTasks, type Ending, runTask, type Task, whileLeased } from '@/lib/base/tasks';
import { inWorker } from '@/lib/base/worker';
import { recordAct } from '@/lib/evidence/audit-events';
import type { Rendered } from './documents/kind';
import type { Order } from './request';

const ATTEMPTS = 3;
const PROGRESS_EVERY_MS = 1000;

/** With a limit of 2 GB or more, V8 lets the heap grow to four times what is in use before it collects. */
export const EXPORT_HEAP = { memoryMb: 1500, youngMb: 16 };

export type Renderer = (order: Order, onProgress: (percent: number) => void) => Promise<Rendered>;

export const inExportWorker: Renderer = (order, onProgress) =>
  inWorker('export', order, { ...EXPORT_HEAP, onProgress });

async function render(store: Store, task: Task, renderer: Renderer): Promise<Ending> {
  if (task.attempts > ATTEMPTS) throw new HttpError(500, 'refusal.export-interrupted', { attempts: ATTEMPTS });
  const { id, request, actorId, actorName } = required((await selectExports(store, task.id))[0], 'export');
  let notedAt = 0;
  const onProgress = (progress: number): void => {
    if (Date.now() < notedAt + PROGRESS_EVERY_MS) return;
    notedAt = Date.now();
    whileLeased(store, task, (tx) => updateExport(tx, id, { status: 'rendering', progress })).catch((error) =>
      logFault('noting an export’s progress', error),
    );
  };
  onProgress(0);
  const order: Order = { ...request, id, by: actorName, at: Date.now() };
  const { bytes, logSize } = await renderer(order, onProgress);
  const content = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const file = { sha256: sha256(content), size: content.length, logSize };
  return {
    async record(tx) {
      await insertExportFiles(tx, [{ id, bytes: content }]);
      await updateExport(tx, id, { status: 'ready', progress: 100, ...file });
      await recordAct(tx, { id: actorId, name: actorName }, { action: 'export.ready', detail: { id, ...file } });
    },
  };
}

/** Renders the oldest waiting export. False if none waits. */
export async function runNextExport(store: Store, renderer: Renderer = inExportWorker): Promise<boolean> {
  const [task] = await claimTasks(store, 'export', 1);
  if (!task) return false;
  const failed = (error: Error): Ending => {
    if (!(error instanceof HttpError)) logFault(`rendering export ${task.id}`, error);
    return { record: (tx) => updateExport(tx, task.id, { status: 'failed', error: error.message.slice(0, 500) }) };
  };
  await runTask(store, task, () => render(store, task, renderer), failed);
  return true;
}
