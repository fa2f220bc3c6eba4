import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { Link, PageHeader } from '@/components/ui/page';
import { isRebuilding } from '@/lib/projections/projector';

export default async function RebuildingPage(): Promise<ReactElement> {
  const { read, t } = await visit('account:own');
  const lead = t((await read(isRebuilding)) ? 'rebuilding.lead' : 'rebuilding.over');
  return (
    <>
      <PageHeader title={t('rebuilding.title')} lead={lead} />
      <Link href="/">{t('nav.overview')}</Link>
    </>
  );
}
