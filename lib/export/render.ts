import type { Store } from '@/db/store';
import { sealHistory } from '@/lib/evidence/verify-history';
import { LANGUAGES } from '@/lib/language/languages';
import { catchUp } from '@/lib/projections/projector';
import { documentFor } from './documents';
import type { Rendered, Rendering } from './documents/kind';
import { buildDocument } from './documents/register/document';
import type { PartCache } from './pdf/part-cache';
import type { Order } from './request';

export async function renderExport(rendering: Rendering): Promise<Rendered> {
  await catchUp(rendering.store);
  await rendering.store.transaction(sealHistory);
  return (await documentFor(rendering.order).renderer()).render(rendering);
}

/** Fills the cache with the parts of the authority's edition, in each language. */
export async function renderApproved(store: Store, cache: PartCache): Promise<void> {
  const { renderParts } = await import('./documents/register/pdf');
  for (const language of LANGUAGES) {
    const order: Order = { format: 'pdf', edition: 'authority', language, id: '', by: '', at: Date.now() };
    await renderParts(await store.snapshot((db) => buildDocument(db, order)), cache);
  }
}
