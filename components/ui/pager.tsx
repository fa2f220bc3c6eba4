import type { ReactElement } from 'react';
import type { Page } from '@/lib/base/page';
import type { Translator } from '@/lib/language/translate';
import { Link, withQuery } from './page';

export function Pager({
  page,
  path,
  filters,
  cursorName = 'cursor',
  t,
}: {
  page: Page<unknown>;
  path: string;
  filters: Record<string, string | undefined>;
  /** For a second list on one page. */
  cursorName?: string;
  t: Translator;
}): ReactElement | null {
  if (page.items.length === page.total) return null;
  return (
    <p className="flex gap-4 text-quiet">
      {t('ui.shown', { shown: page.items.length, total: page.total })}
      {filters[cursorName] && <Link href={withQuery(path, { ...filters, [cursorName]: null })}>{t('ui.first')}</Link>}
      {page.nextCursor && (
        <Link href={withQuery(path, { ...filters, [cursorName]: page.nextCursor })}>{t('ui.next')}</Link>
      )}
    </p>
  );
}
