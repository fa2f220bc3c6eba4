import { z } from 'zod';
import { type ExportRow, insertExports, pageOfExports, selectExportFile, selectExports } from '@/db/queries/exports';
import { scheduleTasks } from '@/db/queries/tasks';
import type { Reader, Store, Transaction } from '@/db/store';
import { authorize, may, type Principal } from '@/lib/auth/permissions';
import { byId, idsOf } from '@/lib/base/collections';
import { digest, randomId } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { offsetPage, type Page, type PageQuery } from '@/lib/base/page';
import { isoDate, isoTime } from '@/lib/base/time';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { withdrawalDocuments } from '@/lib/evidence/verify-entries';
import type { PlainKey } from '@/lib/language/translate';
import { documentFor } from './documents';
import { type ExportRequest, exportRequestSchema, MEDIA_TYPES } from './request';

export const exportSchema = exportRequestSchema.extend({
  id: z.string(),
  status: z.enum(['queued', 'rendering', 'ready', 'failed', 'withdrawn']),
  subject: z.string().nullable().describe('The name of the activity, entity, group of people or year that it is about'),
  hides: z.array(z.string()).describe('Digests of the patterns that were hidden from whoever made it'),
  holdsErased: z.boolean().describe('It holds a text that was erased later'),
  progress: z.int(),
  createdAt: z.string(),
  createdBy: z.string(),
  error: z.string().nullable(),
  sha256: z.string().nullable(),
  size: z.int().nullable(),
});
export type Export = z.infer<typeof exportSchema>;

function describe(
  { request, createdAt, actorId, actorName, logSize, ...row }: ExportRow,
  holdsErased: boolean = false,
): Export {
  // Packs from before there was a choice have the events.
  const rawEvents = request.rawEvents ?? request.format === 'zip';
  const { hiddenNamespaces = [], ...asked } = request;
  const hides = hiddenNamespaces.map((pattern) => digest(pattern));
  return { ...asked, ...row, hides, rawEvents, holdsErased, createdAt: isoTime(createdAt), createdBy: actorName };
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
  await recordAct(tx, actor, {
    action: request.rawEvents ? 'export.request-raw' : 'export.request',
    detail: { id: row.id, ...request },
  });
  return describe(row);
}

export const isOfCases = ({ document }: Pick<ExportRequest, 'document'>): boolean =>
  document === 'case' || document === 'breach-register';

export async function requestExport(store: Store, principal: Principal, asked: ExportRequest): Promise<Export> {
  const { hiddenNamespaces = [] } = principal;
  if (isOfCases(asked)) authorize(principal, 'cases:manage');
  if (asked.rawEvents) authorize(principal, 'exports:raw');
  if (asked.rawEvents && asked.format !== 'zip') throw new HttpError(400, 'refusal.raw-events');
  if (asked.rawEvents && hiddenNamespaces.length > 0) throw new HttpError(403, 'refusal.veiled');
  const request = {
    ...asked,
    rawEvents: asked.rawEvents ?? false,
    ...(hiddenNamespaces.length > 0 && { hiddenNamespaces }),
  };
  const subject = await documentFor(request).check(store, request);
  return store.transaction((tx) => queueExport(tx, principal, request, subject));
}

async function describeAll(db: Reader, rows: ExportRow[]): Promise<Export[]> {
  const marks = byId(await withdrawalDocuments.all(db, { ids: idsOf(rows) }));
  return rows.map((row) => describe(row, marks.get(row.id)?.body.withdrawn === false));
}

export async function listExports(db: Reader): Promise<Export[]> {
  return describeAll(db, await selectExports(db));
}

export function exportsPage(db: Reader, query: PageQuery): Promise<Page<Export>> {
  return offsetPage(
    query,
    (slice) => pageOfExports(db, slice),
    (rows) => describeAll(db, rows),
  );
}

export async function getExport(db: Reader, id: string): Promise<Export> {
  return found((await describeAll(db, await selectExports(db, id)))[0], 'notFound.export');
}

/** A file cannot be redacted, so it goes only to those who may see all that is in it. */
export function downloadRefusal(principal: Principal, made: Export): PlainKey | null {
  if (made.rawEvents && !may(principal, 'exports:raw')) return 'refusal.export-raw';
  if (isOfCases(made) && !may(principal, 'cases:manage')) return 'refusal.export-case';
  if (made.holdsErased && !may(principal, 'events:erase')) return 'refusal.export-erased';
  const hidesAll = (principal.hiddenNamespaces ?? []).every((pattern) => made.hides.includes(digest(pattern)));
  return hidesAll ? null : 'refusal.export-hidden';
}

export function authorizeDownload(principal: Principal, made: Export): void {
  const refusal = downloadRefusal(principal, made);
  if (refusal) throw new HttpError(403, refusal);
}

export async function downloadExport(
  store: Store,
  actor: Actor,
  id: string,
): Promise<{ bytes: Buffer; type: string; name: string }> {
  const { status, format, createdAt } = await getExport(store, id);
  const bytes = await selectExportFile(store, id);
  if (status === 'withdrawn') throw new HttpError(410, 'refusal.export-withdrawn');
  if (!bytes) throw new HttpError(409, 'refusal.export-not-ready', { status });
  await store.transaction((tx) => recordAct(tx, actor, { action: 'export.download', detail: { id } }));
  return {
    bytes,
    type: MEDIA_TYPES[format],
    name: `nachweis-${isoDate(Date.parse(createdAt))}-${id}.${format === 'markdown' ? 'md' : format}`,
  };
}
