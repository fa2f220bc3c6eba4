import type { Store } from '@/db/store';
import { survey } from '@/lib/findings/survey';
import { buildDocument } from './document';
import { buildMinutes } from './minutes';
import { renderMinutes } from './pdf/minutes';
import type { PartCache } from './pdf/part-cache';
import { renderPdf } from './pdf/render';
import type { Order } from './request';
import { signingKey } from './signing-key';
import { renderWorkbook } from './workbook';

/** The file for an order, from one consistent reading of the database. */
export async function renderExport(
  store: Store,
  order: Order,
  cache: PartCache,
  onProgress: (percent: number) => void,
): Promise<Buffer> {
  if (order.meetingId)
    return renderMinutes(await buildMinutes(store, order.meetingId, order.id), await signingKey(store));
  await survey(store);
  const document = await store.snapshot((db) => buildDocument(db, order));
  if (order.format === 'json') return Buffer.from(JSON.stringify(document, null, 2));
  return order.format === 'xlsx'
    ? renderWorkbook(document)
    : renderPdf(document, await signingKey(store), cache, onProgress);
}
