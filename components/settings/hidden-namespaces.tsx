import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { Badge, Lines } from '@/components/ui/page';
import { withNote } from '@/components/ui/table';
import type { Hiding } from '@/lib/lineage/visibility';

/** Each pattern with what it hides today. */
export async function HiddenNamespaces({ hidings }: { hidings: Hiding[] }): Promise<ReactElement> {
  const t = await translator();
  const nothing = <Badge tone="warn">{t('settings.hidesNothing')}</Badge>;
  const lines = hidings.map(({ pattern, namespaces }) => withNote(pattern, namespaces.join(', ') || nothing));
  return <Lines lines={lines} />;
}
