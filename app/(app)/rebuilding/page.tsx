import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { Link, PageHeader } from '@/components/ui/page';
import { isRebuilding } from '@/lib/projections/projector';

export const generateMetadata = titled('rebuilding.title');

export default async function RebuildingPage(): Promise<ReactElement> {
  const { store, t } = await visit('account:own');
  return (
    <>
      <PageHeader
        title={t('rebuilding.title')}
        lead={t((await isRebuilding(store)) ? 'rebuilding.lead' : 'rebuilding.over')}
      />
      <Link href="/">{t('nav.overview')}</Link>
    </>
  );
}
