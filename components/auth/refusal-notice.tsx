import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { Notice } from '@/components/ui/page';
import { causeOf } from '@/lib/auth/refusal';

export async function RefusalNotice({ code }: { code: string }): Promise<ReactElement> {
  const t = await translator();
  return (
    <Notice tone="warn">
      <p role="alert">{t(`auth.${causeOf(code)}`)}</p>
    </Notice>
  );
}
