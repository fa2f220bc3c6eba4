import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { Link, PageHeader } from '@/components/ui/page';
import { isRebuilding } from '@/lib/projections/projector';

export const generateMetadata = titled('rebuilding.title');

export default async function RebuildingPage(): Promise<ReactElement> {
  const { read, t } = await visit('account:own');
  return (
    <>
      <PageHeader
        title={t('rebuilding.title')}
        lead={t((await read(isRebuilding)) ? 'rebuilding.lead' : 'rebuilding.over')}
      />
      <Link href="/">{t('nav.overview')}</Link>
    </>
  );
}
