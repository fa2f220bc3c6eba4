import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { DocumentDialog } from '@/components/export/document-dialog';
import { FormDialog } from '@/components/ui/form-dialog';
import { reasonField } from '@/components/ui/options';
import type { CaseHead } from '@/lib/cases/read';

/** What the DPO can do with a case as a whole. */
export async function CaseActions({ head }: { head: CaseHead }): Promise<ReactElement> {
  const t = await translator();
  const { id, kind, closing, extension, forgotten } = head;
  const request = { document: 'case', caseId: id };
  const isRequest = kind !== 'breach';
  return (
    <>
      {!isRequest && (
        <DocumentDialog label={t('letter.draft.authority')} request={{ ...request, letter: 'authority' }} />
      )}
      {!forgotten && <DocumentDialog label={t('letter.draft.people')} request={{ ...request, letter: 'people' }} />}
      {extension && !closing && (
        <DocumentDialog label={t('letter.draft.extension')} request={{ ...request, letter: 'extension' }} />
      )}
      <DocumentDialog request={request} />
      {!closing && isRequest && !extension && (
        <FormDialog
          label={t('case.extend')}
          intro={t('case.extendIntro')}
          route="POST /cases/{id}/extend"
          id={id}
          fields={[reasonField(t), { name: 'toldOn', label: t('case.toldOn'), kind: 'date', required: true }]}
        />
      )}
      {!closing && (
        <FormDialog
          label={t('case.close')}
          submit={t('case.close')}
          intro={
            isRequest || head.authorityDecision
              ? t('case.closeIntro')
              : `${t('case.closeUndecided')} ${t('case.closeIntro')}`
          }
          look="button-primary"
          route="POST /cases/{id}/close"
          id={id}
          fields={[
            reasonField(t),
            ...(isRequest
              ? [
                  {
                    name: 'keepUntil',
                    label: t('case.keepUntil'),
                    kind: 'date',
                    hint: t('case.keepUntilHint'),
                  } as const,
                ]
              : []),
          ]}
        />
      )}
      {closing && isRequest && !forgotten && (
        <FormDialog label={t('case.forget')} intro={t('case.forgetIntro')} route="POST /cases/{id}/forget" id={id} />
      )}
    </>
  );
}
