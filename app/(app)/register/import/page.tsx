import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { formFields, paragraphsLast } from '@/components/register/form-fields';
import { ImportWizard } from '@/components/register/import/wizard';
import { FormDialog } from '@/components/ui/form-dialog';
import { textOptions } from '@/components/ui/options';
import { Badge, Lines, Link, PageHeader } from '@/components/ui/page';
import { TableSection, withNote } from '@/components/ui/table';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { ENTITY_FIELDS } from '@/lib/register/catalogues/entity';
import { IMPORT_LIMITS } from '@/lib/register/import/layout';
import { TARGETS } from '@/lib/register/import/layouts/headings';
import { listImports, type PastImport } from '@/lib/register/import/undo';
import { DETAIL_NAMES, DETAILS, fieldsOf, NEVER_NONE, SECTION_NAMES } from '@/lib/register/record/record';

export default async function ImportPage(): Promise<ReactElement> {
  const { t, read } = await visit('register:manage');
  const catalogue = await read(loadCatalogue);
  const editors = Object.fromEntries([
    ...DETAIL_NAMES.map((name) => [
      name,
      { fields: formFields({ [name]: DETAILS[name] }, catalogue, t), isList: false },
    ]),
    ...SECTION_NAMES.map((section) => {
      const none = NEVER_NONE.includes(section) ? undefined : t('activity.sayNone');
      return [section, { fields: formFields(fieldsOf(section), catalogue, t), isList: true, none }];
    }),
  ]);
  const file = ({ fileName, remarks }: PastImport): ReactElement => (
    <>
      <div className="wrap-anywhere">{fileName ?? '–'}</div>
      {remarks.length > 0 && (
        <details className="text-quiet">
          <summary>{t('import.remarks')}</summary>
          <Lines lines={remarks} />
        </details>
      )}
    </>
  );
  return (
    <>
      <PageHeader
        title={t('import.title')}
        above={<Link href="/register">{t('nav.register')}</Link>}
        lead={t('import.lead')}
      />
      <ImportWizard
        targets={textOptions('target', TARGETS, t)}
        editors={editors}
        entityFields={paragraphsLast(formFields(ENTITY_FIELDS, catalogue, t))}
        limitMib={IMPORT_LIMITS.fileMib}
      />
      <TableSection
        title={t('import.past')}
        rows={await read(listImports)}
        columns={[
          [t('import.file'), file],
          [t('import.when'), ({ at, by }) => withNote(t.time(at), by)],
          [
            t('sheet.activities'),
            ({ created, updated, undone }) =>
              withNote(
                t('import.counts', { created, updated }),
                undone && <Badge tone="plain">{t('import.undone')}</Badge>,
              ),
          ],
        ]}
        actions={({ id, fileName, at, undone }) =>
          !undone && (
            <FormDialog
              label={t('import.undo')}
              title={fileName ?? t.time(at)}
              intro={t('import.undoIntro')}
              route="POST /register/imports/{id}/undo"
              id={id}
            />
          )
        }
      />
    </>
  );
}
