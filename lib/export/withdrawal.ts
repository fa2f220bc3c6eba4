import { deleteExportFile, selectExports, updateExport } from '@/db/queries/exports';
import { writeValue } from '@/db/queries/installation';
import { scheduleTasks } from '@/db/queries/tasks';
import type { Store, Transaction } from '@/db/store';
import { byId } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { type Actor, type Change, recordAct } from '@/lib/evidence/audit-events';
import { withdrawalDocuments } from '@/lib/evidence/verify-entries';
import { type Export, getExport } from './exports';
import { linkDocuments } from './links';

async function endLinks(tx: Transaction, exportIds: string[]): Promise<Change[]> {
  const links = (await linkDocuments.all(tx)).filter(({ body }) => exportIds.includes(body.exportId));
  return links.map(({ id }) => linkDocuments.change(id, null));
}

/** Notes that these exports hold erased text, and ends their links. One that is being rendered starts again. */
export async function markErased(tx: Transaction, ids: string[]): Promise<Change[]> {
  await scheduleTasks(
    tx,
    'export',
    (await selectExports(tx)).filter(({ status }) => status === 'rendering' || status === 'queued'),
  );
  const marked = byId(await withdrawalDocuments.all(tx, { ids }));
  const marks = ids.filter((id) => !marked.has(id)).map((id) => withdrawalDocuments.change(id, { withdrawn: false }));
  return [...marks, ...(await endLinks(tx, ids))];
}

export async function withdrawIn(tx: Transaction, actor: Actor, id: string): Promise<void> {
  const changes = [withdrawalDocuments.change(id, { withdrawn: true }), ...(await endLinks(tx, [id]))];
  const position = await recordAct(tx, actor, { action: 'export.withdraw', changes });
  await updateExport(tx, id, { status: 'withdrawn' });
  await deleteExportFile(tx, id);
  for (const name of ['scrub', 'erased'] as const) await writeValue(tx, name, String(position));
}

/** Deletes the file. Its hash stays in the log, so a copy that somebody kept is still known for ours. */
export function withdrawExport(store: Store, actor: Actor, id: string): Promise<Export> {
  return store.transaction(async (tx) => {
    const { status } = await getExport(tx, id);
    if (status !== 'ready') throw new HttpError(409, 'refusal.export-not-ready', { status });
    await withdrawIn(tx, actor, id);
    return getExport(tx, id);
  });
}
