import {
  type ExportRow,
  insertExportFiles,
  selectExportFile,
  selectUnclaimedExport,
  updateExport,
} from '@/db/queries/exports';
import type { Store } from '@/db/store';
import { sha256 } from '@/lib/base/digest';
import { logFault } from '@/lib/base/log';
import { Refusal } from '@/lib/base/refusal';
import { inWorker } from '@/lib/base/worker';
import { recordAct } from '@/lib/evidence/acts';
import type { ExportRequest, Order } from './request';

const LEASE_MS = 10_000;
const HEARTBEAT_MS = 1000;
const ATTEMPTS = 3;

async function claim(store: Store): Promise<ExportRow | undefined> {
  if (!(await selectUnclaimedExport(store, Date.now()))) return undefined;
  return store.transaction(async (tx) => {
    const row = await selectUnclaimedExport(tx, Date.now());
    if (row)
      await updateExport(tx, row.id, {
        status: 'rendering',
        attempts: row.attempts + 1,
        leasedUntil: Date.now() + LEASE_MS,
      });
    return row;
  });
}

function keep(
  store: Store,
  { id, actorId, actorName }: ExportRow,
  bytes: Buffer,
  logSize: number | null,
): Promise<void> {
  return store.transaction(async (tx) => {
    // If the lease ran out and another process finished first, its bytes are the export.
    if (await selectExportFile(tx, id)) return;
    const file = { sha256: sha256(bytes), size: bytes.length, logSize };
    await insertExportFiles(tx, [{ id, bytes }]);
    await updateExport(tx, id, { status: 'ready', progress: 100, ...file });
    await recordAct(tx, { id: actorId, name: actorName }, { action: 'export.ready', detail: { id, ...file } });
  });
}

/** Renders the oldest waiting export in a worker. False if none waits. The lease frees an export whose server was killed. */
export async function runNextExport(store: Store): Promise<boolean> {
  const row = await claim(store);
  if (!row) return false;
  let progress = 0;
  const heartbeat = setInterval(() => {
    store
      .transaction((tx) => updateExport(tx, row.id, { progress, leasedUntil: Date.now() + LEASE_MS }))
      .catch((error) => logFault('renewing an export lease', error));
  }, HEARTBEAT_MS);
  try {
    if (row.attempts >= ATTEMPTS) throw new Refusal(500, 'refusal.export-interrupted', { attempts: ATTEMPTS });
    const order: Order = { ...(row.request as ExportRequest), id: row.id, by: row.actorName, at: Date.now() };
    const onProgress = (percent: number): void => {
      progress = percent;
    };
    const { bytes, logSize } = await inWorker<{ bytes: Uint8Array; logSize: number | null }>('export', order, {
      onProgress,
    }).finally(() => clearInterval(heartbeat));
    await keep(store, row, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), logSize);
  } catch (error) {
    clearInterval(heartbeat);
    if (!(error instanceof Refusal)) logFault(`rendering export ${row.id}`, error);
    await store.transaction((tx) =>
      updateExport(tx, row.id, { status: 'failed', error: (error as Error).message.slice(0, 500) }),
    );
  }
  return true;
}
