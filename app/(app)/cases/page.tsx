import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { detailFields } from '@/components/cases/fields';
import { CaseList } from '@/components/cases/list';
import { DocumentDialog } from '@/components/export/document-dialog';
import { FormDialog } from '@/components/ui/form-dialog';
import { PageHeader } from '@/components/ui/page';
import { CASE_KINDS } from '@/lib/cases/case';
import { loadChoices } from '@/lib/cases/choices';
import { listCases } from '@/lib/cases/read';

export default async function CasesPage(): Promise<ReactElement> {
  const { read, t, can, principal } = await visit('app:use');
  const choices = can('cases:manage') && (await read(loadChoices, t));
  return (
    <>
      <PageHeader title={t('nav.cases')} lead={t('cases.lead')}>
        {choices && <DocumentDialog label={t('case.register')} request={{ document: 'breach-register' }} />}
        {choices &&
          CASE_KINDS.map((kind) => (
            <FormDialog
              key={kind}
              label={t(`case.new.${kind}`)}
              intro={kind === 'breach' ? undefined : t('case.newIntro')}
              route="POST /cases"
              fixed={{ kind }}
              fields={detailFields(kind, choices, t)}
              values={{ responsibleId: principal.id }}
              next="/cases/{id}"
            />
          ))}
      </PageHeader>
      <CaseList cases={await read(listCases, principal)} />
    </>
  );
}
