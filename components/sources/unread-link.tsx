import type { ReactNode } from 'react';
import { Link, Notice, withQuery } from '@/components/ui/page';
import type { Source } from '@/lib/ingest/sources';
import type { Translator } from '@/lib/language/translate';

export function UnreadLink({ t, source }: { t: Translator; source: Source | undefined }): ReactNode {
  if (!source?.unread) return null;
  return (
    <Notice tone="bad">
      <Link className="font-medium underline" href={withQuery('/sources/unread', { source: source.id })}>
        {t('unread.count', { count: source.unread })}
      </Link>
    </Notice>
  );
}
