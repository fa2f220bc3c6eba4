import type { ReactElement, ReactNode } from 'react';
import { translator } from '@/app/_session/visit';
import { Lines } from './page';

/** The first lines of a long list, and how many there are. */
export async function FirstLines({ lines, most = 12 }: { lines: ReactNode[]; most?: number }): Promise<ReactElement> {
  const t = await translator();
  const more = lines.length > most ? [t('ui.shown', { shown: most, total: lines.length })] : [];
  return <Lines lines={[...lines.slice(0, most), ...more]} />;
}
