import { readSealed } from '../../signing/read-sealed';
import { signJson, signWorkbook } from '../../signing/sign-data';
import type { Rendered, Rendering } from '../kind';
import { buildDocument } from './document';
import { renderPdf } from './pdf';
import { renderWorkbook } from './workbook';

export async function render({ store, order, cache, onProgress }: Rendering): Promise<Rendered> {
  const { record, seal, logSize } = await readSealed({ store, order }, async (db) => ({
    record: await buildDocument(db, order),
  }));
  if (order.format === 'xlsx') return { bytes: await signWorkbook(await renderWorkbook(record), seal), logSize };
  if (order.format === 'pdf') return { bytes: await renderPdf(record, seal, cache, onProgress), logSize };
  return { bytes: await signJson(record, seal), logSize };
}
