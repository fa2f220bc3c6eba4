import type { Reader, Store } from '@/db/store';
import { HttpError } from '@/lib/base/http-error';
import type { PartCache } from '../pdf/part-cache';
import type { ExportRequest, Order } from '../request';

export interface Rendering {
  store: Store;
  order: Order;
  cache: PartCache;
  onProgress(percent: number): void;
}

export interface Rendered {
  bytes: Uint8Array;
  /** The size of the log that the file's checkpoint names, if it has one. */
  logSize: number | null;
}

export interface DocumentKind {
  formats: ExportRequest['format'][];
  /** Refuses a request that cannot be met, before it is queued. Returns the name of what the export is limited to. */
  check(db: Reader, request: ExportRequest): Promise<string | null>;
  /** Only the worker calls it, so the server loads no PDF library, and `turbopackIgnore` keeps Next from bundling one. */
  renderer(): Promise<{ render(rendering: Rendering): Promise<Rendered> }>;
}

/** For a document that shows everything as it stands. */
export const checkWhole: DocumentKind['check'] = async (_, { asOf, activityId, entityId }) => {
  if (asOf || activityId || entityId) throw new HttpError(400, 'refusal.whole');
  return null;
};
