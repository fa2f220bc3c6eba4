'use client';

import type { ReactElement } from 'react';
import { useT } from '@/components/ui/language';
import { DocumentTitle, Link } from '@/components/ui/page';
import type { PlainKey } from '@/lib/language/translate';

export function DeadEnd({ cause }: { cause: PlainKey }): ReactElement {
  const t = useT();
  return (
    <div className="mx-auto mt-24 max-w-md space-y-3 text-center">
      <DocumentTitle title={t(cause)} />
      <h1 className="text-base font-medium">{t(cause)}</h1>
      <Link href="/">{t('shell.home')}</Link>
    </div>
  );
}
