import { sha256 } from '@/lib/base/digest';
import { readSealed } from '../../signing/read-sealed';
import type { Rendered, Rendering } from '../kind';
import { buildDocument } from '../register/document';
import { renderPdf } from '../register/pdf';
import { packFiles } from './files';
import { ATTACHED, PACK, zipOf } from './format';

export async function render({ store, order, cache, onProgress }: Rendering): Promise<Rendered> {
  const { record, cited, seal, logSize } = await readSealed({ store, order }, async (db, size) => {
    const record = await buildDocument(db, order);
    return { record, cited: await packFiles(db, record, order, size) };
  });
  const files = { ...cited, [PACK.certificate]: Buffer.from(seal.checkpoint.certificates) };
  const manifest = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)]));
  const attachments = { ...seal.attachments, [ATTACHED.manifest]: manifest };
  const pdf = await renderPdf(record, { ...seal, attachments }, cache, onProgress);
  return { bytes: zipOf({ ...files, [PACK.pdf]: pdf }), logSize };
}
