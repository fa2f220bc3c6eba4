import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { PageHeader } from '@/components/ui/page';

export default async function LinkEndedPage(): Promise<ReactElement> {
  const t = await translator();
  return (
    <>
      <PageHeader title={t('shell.linkEnded')} />
      <p>{t('shell.linkEndedLead')}</p>
    </>
  );
}
