import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { byId } from '@/lib/base/collections';
import { randomSecret, sha256 } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { isoDate } from '@/lib/base/time';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { withdrawalDocuments } from '@/lib/evidence/verify-entries';
import { authorizeDownload, downloadExport, getExport } from './exports';

export const newLinkSchema = z.strictObject({
  exportId: z.string(),
  recipient: z.string().trim().min(1).max(200).describe('Whom the log names for each download'),
  expiresOn: z.iso.date().describe('Its last day'),
});
export const linkSchema = newLinkSchema.extend({ id: z.string() });
export type DownloadLink = z.infer<typeof linkSchema>;

/** Keyed by a hash of the link's secret. */
export const linkDocuments = collection('download-link', newLinkSchema);

/** Those that still work. */
export async function listLinks(db: Reader): Promise<DownloadLink[]> {
  return (await linkDocuments.all(db))
    .map(({ id, body }) => ({ ...body, id }))
    .filter(({ expiresOn }) => expiresOn >= isoDate(Date.now()));
}

export async function shareExport(
  store: Store,
  actor: Principal,
  values: z.infer<typeof newLinkSchema>,
): Promise<DownloadLink & { link: string }> {
  if (values.expiresOn < isoDate(Date.now())) throw new HttpError(400, 'refusal.past-day');
  authorizeDownload(actor, await getExport(store, values.exportId));
  if (await withdrawalDocuments.get(store, values.exportId)) throw new HttpError(409, 'refusal.export-erased');
  const secret = randomSecret();
  await store.transaction((tx) =>
    recordAct(tx, actor, { action: 'export.share', changes: [linkDocuments.change(sha256(secret), values)] }),
  );
  return { ...values, id: sha256(secret), link: `/api/v1/shared/${secret}` };
}

export async function withdrawLink(store: Store, actor: Actor, id: string): Promise<DownloadLink> {
  const link = found(byId(await listLinks(store)).get(id), 'notFound.link');
  await store.transaction((tx) =>
    recordAct(tx, actor, { action: 'export.unshare', changes: [linkDocuments.change(id, null)] }),
  );
  return link;
}

export async function downloadShared(store: Store, secret: string): ReturnType<typeof downloadExport> {
  const { id, recipient, exportId } = found(byId(await listLinks(store)).get(sha256(secret)), 'notFound.link');
  return downloadExport(store, { id: `link-${id.slice(0, 16)}`, name: recipient }, exportId);
}
