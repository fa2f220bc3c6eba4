import { survey } from '@/lib/findings/survey';
import { documentFor } from './documents';
import type { Rendered, Rendering } from './documents/kind';

export async function renderExport(rendering: Rendering): Promise<Rendered> {
  await survey(rendering.store);
  return (await documentFor(rendering.order).renderer()).render(rendering);
}
