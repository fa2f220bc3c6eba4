import { z } from 'zod';
import { type ExportRow, insertExports, pageOfExports, selectExportFile, selectExports } from '@/db/queries/exports';
import { scheduleTasks } from '@/db/queries/tasks';
import type { Reader, Store, Transaction } from '@/db/store';
import { randomId } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { offsetPage, type Page, type PageQuery } from '@/lib/base/page';
import { isoDate, isoTime } from '@/lib/base/time';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { documentFor } from './documents';
import { type ExportRequest, exportRequestSchema, MEDIA_TYPES } from './request';

export const exportSchema = exportRequestSchema.extend({
  id: z.string(),
  status: z.enum(['queued', 'rendering', 'ready', 'failed']),
  subject: z.string().nullable().describe('The name of the activity or entity that it is limited to'),
  progress: z.int(),
  createdAt: z.string(),
  createdBy: z.string(),
  error: z.string().nullable(),
  sha256: z.string().nullable(),
  size: z.int().nullable(),
});
export type Export = z.infer<typeof exportSchema>;

function describe({ request, createdAt, actorId, actorName, logSize, ...row }: ExportRow): Export {
  return { ...request, ...row, createdAt: isoTime(createdAt), createdBy: actorName };
}

/** Queues an export. The server's background work renders it, after a restart if need be. */
export async function queueExport(
  tx: Transaction,
  actor: Actor,
  request: ExportRequest,
  subject: string | null,
): Promise<Export> {
  const asked = { request, subject, actorId: actor.id, actorName: actor.name, createdAt: Date.now() };
  const noFile = { error: null, sha256: null, size: null, logSize: null };
  const row: ExportRow = { id: randomId(), status: 'queued', progress: 0, ...asked, ...noFile };
  await insertExports(tx, [row]);
  await scheduleTasks(tx, 'export', [row]);
  await recordAct(tx, actor, { action: 'export.request', detail: { id: row.id, ...request } });
  return describe(row);
}

export async function requestExport(store: Store, actor: Actor, request: ExportRequest): Promise<Export> {
  const subject = await documentFor(request).check(store, request);
  return store.transaction((tx) => queueExport(tx, actor, request, subject));
}

export async function listExports(db: Reader): Promise<Export[]> {
  return (await selectExports(db)).map(describe);
}

export function exportsPage(db: Reader, query: PageQuery): Promise<Page<Export>> {
  return offsetPage(
    query,
    (slice) => pageOfExports(db, slice),
    (rows) => rows.map(describe),
  );
}

export async function getExport(db: Reader, id: string): Promise<Export> {
  return describe(found((await selectExports(db, id))[0], 'notFound.export'));
}

export async function downloadExport(
  store: Store,
  actor: Actor,
  id: string,
): Promise<{ bytes: Buffer; type: string; name: string }> {
  const { status, format, createdAt } = await getExport(store, id);
  const bytes = await selectExportFile(store, id);
  if (!bytes) throw new HttpError(409, 'refusal.export-not-ready', { status });
  await store.transaction((tx) => recordAct(tx, actor, { action: 'export.download', detail: { id } }));
  return { bytes, type: MEDIA_TYPES[format], name: `nachweis-${isoDate(Date.parse(createdAt))}-${id}.${format}` };
}
