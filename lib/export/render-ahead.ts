import { selectActions } from '@/db/queries/documents';
import type { Store } from '@/db/store';
import { DAY_MS } from '@/lib/base/time';
import { inWorker } from '@/lib/base/worker';
import { APPROVAL } from '@/lib/explore/months';
import { isRebuilding } from '@/lib/projections/projector';
import { activityDocuments } from '@/lib/register/record/documents';
import { partsFolder } from './pdf/part-cache';
import { EXPORT_HEAP, inExportWorker, type Renderer } from './run-exports';

export const RENDER_AHEAD_MS = 60_000;

/** Null while nothing is approved. The day is in it for changed catalogue entries, and so that no part expires. */
async function stateOf(store: Store): Promise<string | null> {
  const approvals = await selectActions(store, activityDocuments.kind, [APPROVAL], 0, Date.now());
  if (approvals.length === 0 || (await isRebuilding(store))) return null;
  return [approvals.length, await partsFolder(store), Math.floor(Date.now() / DAY_MS)].join();
}

/** Has the pages of approved versions ready before anyone asks. An export through `renderer` ends that work, and goes first. */
export function renderingAhead(
  render: (signal: AbortSignal) => Promise<unknown> = (signal) => inWorker('export', null, { ...EXPORT_HEAP, signal }),
  renderExport: Renderer = inExportWorker,
): { step(store: Store): Promise<void>; renderer: Renderer } {
  let seen: string | null = null;
  let rendered: string | null = null;
  let ahead = new AbortController();
  return {
    async step(store) {
      const before = seen;
      const state = await stateOf(store);
      seen = state;
      const { signal } = ahead;
      // Approvals come in bursts, so it waits for one look without a new one.
      if (state === null || state !== before || state === rendered || signal.aborted) return;
      // After a fault it waits for the next change: an export renders whatever it lacks.
      rendered = state;
      await render(signal).catch((error) => {
        if (!signal.aborted) throw error;
        rendered = null;
      });
    },
    renderer(order, onProgress) {
      ahead.abort();
      return renderExport(order, onProgress).finally(() => {
        ahead = new AbortController();
      });
    },
  };
}
