import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@/lib/base/digest';
import { currentStore, dataFolder } from '@/lib/base/installation';
import { asWorker } from '@/lib/base/worker';
import { partCache } from './pdf/part-cache';
import { renderExport } from './render';
import type { Order } from './request';

await asWorker(async (order: Order, onProgress) => {
  const cache = await partCache(join(dataFolder(), 'cache'), sha256(readFileSync(new URL(import.meta.url))));
  const store = currentStore();
  return renderExport(store, order, cache, onProgress).finally(() => store.close());
});
