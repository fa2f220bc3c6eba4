import type { ReactElement } from 'react';
import type { Page } from '@/lib/base/page';
import type { Translator } from '@/lib/language/translate';
import { Link, withQuery } from './page';

export function Pager({
  page,
  path,
  filters,
  t,
}: {
  page: Page<unknown>;
  path: string;
  filters: Record<string, string | undefined>;
  t: Translator;
}): ReactElement | null {
  if (page.items.length === page.total) return null;
  return (
    <p className="flex gap-4 text-quiet">
      {t('ui.shown', { shown: page.items.length, total: page.total })}
      {filters.cursor && <Link href={withQuery(path, { ...filters, cursor: null })}>{t('ui.first')}</Link>}
      {page.nextCursor && <Link href={withQuery(path, { ...filters, cursor: page.nextCursor })}>{t('ui.next')}</Link>}
    </p>
  );
}
