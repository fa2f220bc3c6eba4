import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { MapTagDialog, type ValueOptions } from '@/components/inbox/map-tag-dialog';
import { AreaHeader } from '@/components/shell/area-header';
import { ActionButton } from '@/components/ui/action-button';
import type { Option } from '@/components/ui/field';
import { Filters } from '@/components/ui/filters';
import { UndoButton } from '@/components/ui/row-actions';
import { PagedTable, TableSection, withNote } from '@/components/ui/table';
import { type ListedTagMapping, listTagMappings } from '@/lib/ingest/tag-mappings';
import { entryName } from '@/lib/register/catalogues/catalogue';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { listUnknownTags, type UnknownTag } from '@/lib/register/evidence/unknown-tags';
import { optionsOf } from '@/lib/register/record/vocabularies';

export default async function TagsPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('inbox:read', input);
  const manages = can('register:manage');
  const page = await orNotFound(read(listUnknownTags, { ...filters, limit: 100 }));
  const any = page.total > 0 || filters.q !== undefined;
  const mappings = await read(listTagMappings);
  const { entries } = await read(loadCatalogue);
  const termsOf = (kind: string): Option[] =>
    entries
      .filter((entry) => entry.kind === kind)
      .map((entry) => ({ value: entry.id, label: entryName(entry, t.language) }));
  const options: ValueOptions = {
    data_category: termsOf('data'),
    subject_type: [...termsOf('subject'), { value: 'none', label: t('tags.nobody') }],
    special_category: optionsOf('specialCategory', t.language),
    legal_basis: optionsOf('legalBasis', t.language),
  };
  const seenOn = ({ datasets, columns, jobs }: UnknownTag): string =>
    [
      datasets > 0 && t('count.datasets', { count: datasets }),
      columns > 0 && t('tags.columns', { count: columns }),
      jobs > 0 && t('count.jobs', { count: jobs }),
    ]
      .filter(Boolean)
      .join(', ');
  const exampleOf = ({ example: { name } }: UnknownTag): string => name && t('tags.example', { name });
  const meaningOf = ({ means, as }: ListedTagMapping): string =>
    [t(`tags.means.${means}`), options[means]?.find(({ value }) => value === as)?.label ?? as]
      .filter(Boolean)
      .join(': ');

  return (
    <>
      <AreaHeader path="/inbox/tags" />
      {any && <Filters filters={[{ name: 'q', label: t('ui.filter'), kind: 'search' }]} />}
      <PagedTable
        page={page}
        empty={t(any ? 'ui.noMatch' : 'inbox.tags.empty')}
        columns={[
          [t('tags.key'), (tag) => <span className="font-medium">{tag.key}</span>, 'key'],
          [t('column.value'), ({ value, topic }) => withNote(value, topic && t('tags.asWritten'))],
          [t('tags.seenOn'), (tag) => withNote(seenOn(tag), exampleOf(tag))],
        ]}
        editable={manages}
        actions={({ key, value, topic }) => (
          <>
            <ActionButton
              label={t('tags.ignore')}
              title={`${key}: ${value}`}
              route="POST /tag-mappings"
              body={{ key, value, means: 'nothing' }}
            />
            <MapTagDialog tag={{ key, value, topic }} options={options} />
          </>
        )}
      />
      <TableSection
        title={t('tags.mapped')}
        rows={mappings}
        columns={[
          [t('tags.key'), (one) => one.key, 'key'],
          [t('column.value'), (one) => one.value ?? <span className="text-quiet">{t('tags.anyValue')}</span>],
          [t('tags.means'), meaningOf],
          [t('label.by'), ({ by, at }) => `${by}, ${t.date(at)}`],
        ]}
        editable={manages}
        actions={({ id, key, value }) => (
          <UndoButton title={value === null ? key : `${key}: ${value}`} route="DELETE /tag-mappings/{id}" id={id} />
        )}
      />
    </>
  );
}
