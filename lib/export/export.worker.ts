import { readFileSync } from 'node:fs';
import { sha256 } from '@/lib/base/digest';
import { currentStore } from '@/lib/base/installation';
import { asWorker } from '@/lib/base/worker';
import { partCache, partsFolder } from './pdf/part-cache';
import { renderApproved, renderExport } from './render';
import type { Order } from './request';

// Without an order it renders ahead.
await asWorker(async (order: Order | null, onProgress) => {
  const store = currentStore();
  const cache = await partCache(await partsFolder(store), sha256(readFileSync(new URL(import.meta.url))));
  const work = order ? renderExport({ store, order, cache, onProgress }) : renderApproved(store, cache);
  return work.finally(() => store.close());
});
