import { readFileSync } from 'node:fs';
import { sha256 } from '@/lib/base/digest';
import { currentStore } from '@/lib/base/installation';
import { asWorker } from '@/lib/base/worker';
import { partCache, partsFolder } from './pdf/part-cache';
import { renderExport } from './render';
import type { Order } from './request';

await asWorker(async (order: Order, onProgress) => {
  const store = currentStore();
  const cache = await partCache(await partsFolder(store), sha256(readFileSync(new URL(import.meta.url))));
  return renderExport({ store, order, cache, onProgress }).finally(() => store.close());
});
