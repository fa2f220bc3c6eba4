'use client';

import { useRouter } from 'next/navigation';
import { type ReactElement, useEffect } from 'react';
import { useT } from './language';
import { Notice } from './page';

/** A dialog's last word. The page is shown afresh only afterwards, because that could take the dialog away. */
export function Told({ notice, close }: { notice: string; close(): void }): ReactElement {
  const t = useT();
  const router = useRouter();
  useEffect(() => () => router.refresh(), [router]);
  return (
    <>
      <div role="alert">
        <Notice tone="warn">{notice}</Notice>
      </div>
      <button type="button" className="button-primary" onClick={close} ref={(button) => button?.focus()}>
        {t('ui.done')}
      </button>
    </>
  );
}
