'use client';

import { usePathname, useSearchParams } from 'next/navigation';
import type { ReactElement } from 'react';
import type { Page } from '@/lib/base/page';
import { useT } from './language';
import { Link, withQuery } from './page';

interface Props extends Omit<Page<unknown>, 'items'> {
  shown: number;
  /** For a second list on one page. */
  cursorName?: string;
  /** A parameter of the URL that does not carry over to another page. */
  resets?: string;
}

export function PageLinks({
  shown,
  total,
  nextCursor,
  cursorName = 'cursor',
  resets = cursorName,
}: Props): ReactElement {
  const t = useT();
  const path = usePathname();
  const query = Object.fromEntries(useSearchParams());
  const hrefOf = (cursor: string | null): string => withQuery(path, { ...query, [resets]: null, [cursorName]: cursor });
  return (
    <p className="flex gap-4 text-quiet">
      {t('ui.shown', { shown, total })}
      {query[cursorName] && <Link href={hrefOf(null)}>{t('ui.first')}</Link>}
      {nextCursor && <Link href={hrefOf(nextCursor)}>{t('ui.next')}</Link>}
    </p>
  );
}
