'use client';

import type { ReactElement } from 'react';
import { FormDialog } from '@/components/ui/form-dialog';
import { useT } from '@/components/ui/language';
import type { Export } from '@/lib/export/exports';

export function WithdrawDialog({ file, onDone }: { file: Export; onDone?(): void }): ReactElement {
  const t = useT();
  const label = t('exports.withdrawFile');
  const title = `${file.format.toUpperCase()}, ${t.time(file.createdAt)}`;
  const intro = t('exports.withdrawIntro');
  return (
    <FormDialog {...{ label, title, intro, onDone }} submit={label} route="DELETE /exports/{id}/file" id={file.id} />
  );
}
