import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { ImportWizard } from '@/components/register/import-wizard';
import { textOptions } from '@/components/ui/options';
import { Link, PageHeader } from '@/components/ui/page';
import { TARGETS } from '@/lib/register/import/columns';
import { FILE_LIMIT_MIB } from '@/lib/register/import/import-register';
import { optionsOf } from '@/lib/register/record/vocabularies';

export default async function ImportPage(): Promise<ReactElement> {
  const { t } = await visit('register:manage');
  const targets = textOptions('target', TARGETS, t).reverse();
  return (
    <>
      <PageHeader
        title={t('import.title')}
        above={<Link href="/register">{t('nav.register')}</Link>}
        lead={t('import.lead')}
      />
      <ImportWizard targets={targets} legalBases={optionsOf('legalBasis', t.language)} limitMib={FILE_LIMIT_MIB} />
    </>
  );
}
