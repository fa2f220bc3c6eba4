import type { ReactElement, ReactNode } from 'react';
import { type PageInput, visit } from '@/app/_session/visit';
import { Attachments } from '@/components/register/attachments';
import { ActivityLink } from '@/components/register/badges';
import { formFields } from '@/components/register/form-fields';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Lines, PageHeader } from '@/components/ui/page';
import { ChangeDialog, RemoveDialog } from '@/components/ui/row-actions';
import { Table, TableSection, withNote } from '@/components/ui/table';
import { loadRegister } from '@/lib/register/activities/load-register';
import { listAttachments } from '@/lib/register/attachments/files';
import { entryName } from '@/lib/register/catalogues/catalogue';
import { CATALOGUE_FIELDS, type CatalogueField, FIELDS_OF_KIND } from '@/lib/register/catalogues/entry';
import { valuesOfEntry } from '@/lib/register/catalogues/entry-change';
import { catalogueUsage } from '@/lib/register/catalogues/usage';
import { CATALOGUES } from '@/lib/register/record/fields';
import { formValues } from '@/lib/register/record/form-values';
import { wordingFor } from '@/lib/register/record/wording';

export default async function CataloguesPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('register:read', input);
  const kind = CATALOGUES.find((one) => one === filters.kind) ?? 'data';
  const register = await read(loadRegister);
  const wording = wordingFor(t, register.context.catalogue);
  const names: CatalogueField[] = ['name', 'nameDe', ...FIELDS_OF_KIND[kind], 'description'];
  const own = Object.fromEntries(names.map((name) => [name, CATALOGUE_FIELDS[name]])) as typeof CATALOGUE_FIELDS;
  const fields = formFields(own, register.context.catalogue, t);
  const manages = can('register:manage');
  const { entries, unlisted } = catalogueUsage(register, kind);
  const rows = entries
    .map((entry) => ({ ...entry, shown: entryName(entry, t.language), uses: entry.usedBy.length }))
    .sort((a, b) => a.shown.localeCompare(b.shown, t.language));
  type Entry = (typeof rows)[number];
  const files = kind === 'recipient' ? await read(listAttachments, {}) : null;
  const details = (entry: Entry): ReactElement => {
    const filled = names.slice(2).filter((name) => entry[name]?.length && name !== 'aliases');
    const line = (name: CatalogueField): string =>
      `${t(`field.${name}`)}: ${wording.value(CATALOGUE_FIELDS[name].input, entry[name])}`;
    const own = files?.filter(({ recipientId }) => recipientId === entry.id);
    return (
      <>
        <Lines lines={filled.map(line)} className="text-quiet" />
        {own && (entry.stated || own.length > 0) && (
          <Attachments owner={{ recipientId: entry.id }} name={entry.shown} files={own} editable={manages} />
        )}
      </>
    );
  };
  const users = ({ usedBy }: Pick<Entry, 'usedBy'>): ReactNode =>
    usedBy.length > 0 && (
      <details open={usedBy.length < 4}>
        <summary className="text-quiet">{t('count.activities', { count: usedBy.length })}</summary>
        <Lines lines={usedBy.map((one) => <ActivityLink key={one.id} activity={one} />)} />
      </details>
    );
  const named = (name: string, alike: string | null): ReactElement =>
    withNote(
      <span className="font-medium">{name}</span>,
      alike && <span className="text-warn">{t('catalogues.alike', { name: wording.term(kind, alike) })}</span>,
    );
  const options = [
    ...rows.map(({ id, shown }) => ({ value: id, label: shown })),
    ...unlisted.map(({ term }) => ({ value: term, label: term })),
  ].sort((a, b) => a.label.localeCompare(b.label, t.language));
  // One array for all rows, so that the page carries it once.
  const mergeFields: FieldOf<`POST /catalogues/${typeof kind}/merge`>[] = [
    { name: 'into', label: t('catalogues.mergeInto'), options },
  ];
  const merge = (term: string, title: string, alike: string | null): ReactElement => (
    <FormDialog
      label={t('catalogues.merge')}
      submit={t('catalogues.merge')}
      title={title}
      intro={t('catalogues.mergeIntro')}
      route={`POST /catalogues/${kind}/merge`}
      fields={mergeFields}
      values={{ into: alike }}
      fixed={{ term }}
    />
  );
  return (
    <>
      <PageHeader
        title={t('nav.catalogues')}
        lead={t(kind === 'system' ? 'catalogues.systemLead' : 'catalogues.lead')}
        tabs={CATALOGUES.map((one) => [`/catalogues?kind=${one}`, t(`catalogue.${one}`)])}
        current={`/catalogues?kind=${kind}`}
      >
        {manages && (
          <FormDialog
            label={t('catalogues.add')}
            look="button-primary"
            route={`POST /catalogues/${kind}`}
            fields={fields}
          />
        )}
      </PageHeader>
      <Table
        rows={rows}
        empty={t('catalogues.empty')}
        columns={[
          [t('field.name'), ({ shown, alike }) => named(shown, alike), 'shown'],
          [t('activity.details'), details],
          [t('catalogues.usedBy'), users, 'uses'],
        ]}
        editable={manages}
        actions={(entry) => (
          <>
            {entry.usedBy.length === 0 && (
              <RemoveDialog
                title={entry.shown}
                intro={t('catalogues.removeIntro')}
                route={`DELETE /catalogues/${kind}/{id}`}
                id={entry.id}
              />
            )}
            {merge(entry.id, entry.shown, entry.alike)}
            <ChangeDialog
              title={entry.shown}
              intro={t('catalogues.changeIntro')}
              route={`PUT /catalogues/${kind}/{id}`}
              id={entry.id}
              fields={fields}
              values={formValues(own, entry, wording)}
              fixed={{ ...valuesOfEntry(entry), revision: entry.revision }}
            />
          </>
        )}
      />
      <TableSection
        title={t('catalogues.unlisted')}
        rows={unlisted.map((one) => ({ ...one, id: one.term, uses: one.usedBy.length }))}
        columns={[
          [t('field.name'), ({ term, alike }) => named(term, alike), 'term'],
          [t('catalogues.usedBy'), users, 'uses'],
        ]}
        editable={manages}
        actions={({ term, alike }) => (
          <>
            {merge(term, term, alike)}
            <FormDialog
              label={t('catalogues.list')}
              title={term}
              route={`POST /catalogues/${kind}`}
              fields={fields}
              values={{ name: term }}
            />
          </>
        )}
      />
    </>
  );
}
