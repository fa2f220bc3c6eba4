import { join } from 'node:path';
import { partCache } from '@/lib/export/pdf/part-cache';
import { renderExport } from '@/lib/export/render';
import { exportRequestSchema } from '@/lib/export/request';

/** Renders an export in this process, as the worker does. */
export async function exported({ store, folder }, request) {
  const order = { ...exportRequestSchema.parse(request), id: 'test', by: 'Admin', at: Date.now() };
  const cache = await partCache(join(folder, 'cache'), 'test');
  return Buffer.from((await renderExport({ store, order, cache, onProgress: () => undefined })).bytes);
}
