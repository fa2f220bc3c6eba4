import type { ReactElement } from 'react';
import { filtersOf, orNotFound, type PageInput, titled, visit } from '@/app/_session/visit';
import { ExportDialog } from '@/components/export/export-dialog';
import { ExportFile, FreshWhileRendering } from '@/components/export/export-file';
import { PageHeader, Section, Table } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { pageOf } from '@/lib/base/page';
import { momentMs } from '@/lib/base/time';
import { signingCertificate } from '@/lib/export/certificate';
import { listExports } from '@/lib/export/exports';
import { listEntities } from '@/lib/register/context';

export const generateMetadata = titled('nav.exports');

export default async function ExportsPage(input: PageInput): Promise<ReactElement> {
  const { store, t, can } = await visit('exports:read');
  const filters = await filtersOf(input);
  const page = await orNotFound(listExports(store).then((all) => pageOf(all, { limit: 50, cursor: filters.cursor })));
  const certificate = await signingCertificate(store);
  return (
    <>
      <PageHeader title={t('nav.exports')} lead={t('exports.lead')}>
        {can('exports:make') && <ExportDialog primary entities={await listEntities(store)} t={t} />}
      </PageHeader>
      <FreshWhileRendering files={page.items} />
      <Table
        rows={page.items}
        empty={t('exports.empty')}
        columns={[
          [
            t('exports.content'),
            (one) => (
              <>
                {one.subject ?? t(one.meetingId ? 'meeting.minutes' : 'exports.whole')}
                <div className="note">
                  {t(`edition.${one.edition}`)} · {one.language === 'de' ? 'Deutsch' : 'English'}
                </div>
              </>
            ),
          ],
          [t('label.asOf'), (one) => t.time(Math.min(momentMs(one.asOf ?? one.createdAt), Date.parse(one.createdAt)))],
          [
            t('pdf.made'),
            (one) => (
              <>
                {t.time(one.createdAt)}
                <div className="note">{one.createdBy}</div>
              </>
            ),
          ],
          [t('import.file'), (file) => <ExportFile key={file.id} file={file} t={t} />],
        ]}
      />
      <Pager page={page} path="/exports" filters={filters} t={t} />
      {certificate && (
        <Section title={t('exports.certificate')}>
          <p className="max-w-3xl text-quiet">{t('pdf.signature')}</p>
          <pre>{certificate.fingerprint}</pre>
        </Section>
      )}
    </>
  );
}
