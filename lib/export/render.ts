import { sealHistory } from '@/lib/evidence/verify-history';
import { catchUp } from '@/lib/projections/projector';
import { documentFor } from './documents';
import type { Rendered, Rendering } from './documents/kind';

export async function renderExport(rendering: Rendering): Promise<Rendered> {
  await catchUp(rendering.store);
  await rendering.store.transaction(sealHistory);
  return (await documentFor(rendering.order).renderer()).render(rendering);
}
