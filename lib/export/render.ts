import type { Store } from '@/db/store';
import { sha256 } from '@/lib/base/digest';
import { survey } from '@/lib/findings/survey';
import { buildDocument } from './document';
import { buildMinutes } from './minutes';
import { packFiles } from './pack';
import { ATTACHED, PACK, zipOf } from './pack-format';
import { renderMinutes } from './pdf/minutes';
import type { PartCache } from './pdf/part-cache';
import { renderPdf } from './pdf/render';
import type { Order } from './request';
import { currentHead, signCheckpoint } from './signing/checkpoint';
import { signingKey } from './signing/signing-key';
import { renderWorkbook } from './workbook';

/** The file for an order, from one consistent reading of the database, and the size of the log at that reading. */
export async function renderExport(
  store: Store,
  order: Order,
  cache: PartCache,
  onProgress: (percent: number) => void,
): Promise<{ bytes: Uint8Array; logSize: number | null }> {
  await survey(store);
  if (order.format === 'xlsx')
    return { bytes: await renderWorkbook(await store.snapshot((db) => buildDocument(db, order))), logSize: null };

  const key = await signingKey(store);
  const { record, head, files } = await store.snapshot(async (db) => {
    const head = await currentHead(db);
    if (order.meetingId) return { head, record: await buildMinutes(db, order.meetingId, order.id), files: null };
    const record = await buildDocument(db, order);
    return { head, record, files: order.format === 'zip' ? await packFiles(db, record, head.size) : null };
  });
  const checkpoint = await signCheckpoint(store, key, head);
  if (order.format === 'json')
    return { bytes: Buffer.from(JSON.stringify({ ...record, checkpoint }, null, 2)), logSize: head.size };

  const packed = files && { ...files, [PACK.certificate]: Buffer.from(checkpoint.certificates) };
  const manifest = packed && {
    [ATTACHED.manifest]: Object.fromEntries(Object.entries(packed).map(([name, bytes]) => [name, sha256(bytes)])),
  };
  const seal = {
    key,
    checkpoint,
    attachments: { [ATTACHED.record]: record, [ATTACHED.checkpoint]: checkpoint, ...manifest },
  };
  const pdf = await (record.format === 'nachweis-minutes'
    ? renderMinutes(record, seal)
    : renderPdf(record, seal, cache, onProgress));
  return { bytes: packed ? zipOf({ ...packed, [PACK.pdf]: pdf }) : pdf, logSize: head.size };
}
