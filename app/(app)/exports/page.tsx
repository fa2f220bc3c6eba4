import type { ReactElement, ReactNode } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { DocumentDialog } from '@/components/export/document-dialog';
import { ExportDialog } from '@/components/export/export-dialog';
import { ExportFile, FreshWhileRendering } from '@/components/export/export-file';
import { WithdrawDialog } from '@/components/export/withdraw-dialog';
import { AreaHeader } from '@/components/shell/area-header';
import { ActionButton } from '@/components/ui/action-button';
import { FormDialog } from '@/components/ui/form-dialog';
import { Section } from '@/components/ui/page';
import { PagedTable, withNote } from '@/components/ui/table';
import { DAY_MS, isoDate, momentMs } from '@/lib/base/time';
import { type Export, exportsPage } from '@/lib/export/exports';
import { listLinks } from '@/lib/export/links';
import { listCertificates } from '@/lib/export/signing/signing-key';
import type { PlainKey } from '@/lib/language/translate';
import { loadOverview } from '@/lib/register/activities/overview';
import { listEntities } from '@/lib/register/catalogues/context';

const KINDS: Record<string, PlainKey> = {
  assessment: 'assessment.short',
  notice: 'notices.title',
  'year-report': 'year.report',
  case: 'case.file',
  'breach-register': 'case.register',
  'deletion-concept': 'deletion.title',
};

export default async function ExportsPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('exports:read', input);
  const page = await orNotFound(read(exportsPage, { limit: 50, cursor: filters.cursor }));
  const [certificate] = await read(listCertificates);
  const links = can('exports:share') ? await read(listLinks) : null;
  const sharing = ({ id }: Export): ReactNode =>
    links && (
      <>
        <FormDialog
          label={t('exports.share')}
          intro={t('exports.shareIntro')}
          look="button-link"
          route="POST /download-links"
          reveal="link"
          fixed={{ exportId: id }}
          values={{ expiresOn: isoDate(Date.now() + 14 * DAY_MS) }}
          fields={[
            { name: 'recipient', label: t('field.recipient'), required: true },
            { name: 'expiresOn', label: t('settings.expiresOn'), kind: 'date', required: true },
          ]}
        />
        {links
          .filter((link) => link.exportId === id)
          .map((link) => (
            <div key={link.id} className="note">
              {link.recipient}, {t.date(link.expiresOn)}{' '}
              <ActionButton
                label={t('settings.revoke')}
                title={link.recipient}
                route="DELETE /download-links/{id}"
                id={link.id}
              />
            </div>
          ))}
      </>
    );
  const content = (one: Export): ReactElement =>
    withNote(
      one.subject ?? t(one.meetingId ? 'meeting.minutes' : 'exports.whole'),
      `${t(KINDS[one.document ?? ''] ?? `edition.${one.edition}`)} · ${one.language === 'de' ? 'Deutsch' : 'English'}`,
    );
  return (
    <>
      <AreaHeader path="/exports">
        {can('exports:make') && <DocumentDialog request={{ document: 'year-report' }} />}
        {can('exports:make') && (
          <ExportDialog primary entities={await read(listEntities)} overview={await read(loadOverview)} />
        )}
      </AreaHeader>
      <FreshWhileRendering files={page.items} />
      <PagedTable
        page={page}
        empty={t('exports.empty')}
        columns={[
          [t('exports.content'), content],
          [t('label.asOf'), (one) => t.time(Math.min(momentMs(one.asOf ?? one.createdAt), Date.parse(one.createdAt)))],
          [t('pdf.made'), (one) => withNote(t.time(one.createdAt), one.createdBy), 'createdAt'],
          [t('import.file'), (file) => <ExportFile key={file.id} file={file} />, 'format'],
        ]}
        editable={links !== null}
        actions={(file) =>
          file.status === 'ready' && (
            <>
              {!file.holdsErased && sharing(file)}
              <WithdrawDialog file={file} />
            </>
          )
        }
      />
      {certificate && (
        <Section title={t('exports.certificate')}>
          <p className="max-w-3xl text-quiet">
            {certificate.selfSigned ? t('pdf.signature') : t('pdf.signedBy', { subject: certificate.subject })}
          </p>
          <pre>{certificate.fingerprint}</pre>
        </Section>
      )}
    </>
  );
}
