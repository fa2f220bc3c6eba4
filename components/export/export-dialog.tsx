import type { ReactElement } from 'react';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { languageField } from '@/components/ui/options';
import { EDITIONS, FORMATS } from '@/lib/export/request';
import type { Translator } from '@/lib/language/translate';
import type { Entity } from '@/lib/register/catalogues/entity';

export function ExportDialog({
  activityId,
  entities = [],
  asOf,
  primary,
  t,
}: {
  activityId?: string;
  entities?: Entity[];
  asOf?: string;
  primary?: boolean;
  t: Translator;
}): ReactElement {
  const fields: FieldOf<'POST /exports'>[] = [
    {
      name: 'format',
      label: t('label.format'),
      kind: 'select',
      required: true,
      options: FORMATS.map((value) => ({ value, label: t(`format.${value}`) })),
    },
    languageField(t),
    {
      name: 'edition',
      label: t('label.edition'),
      kind: 'select',
      required: true,
      hint: t('exports.editionHint'),
      options: EDITIONS.map((value) => ({ value, label: t(`edition.${value}`) })),
    },
    { name: 'asOf', label: t('label.asOf'), kind: 'date', hint: t('exports.asOfHint') },
  ];
  if (entities.length > 1)
    fields.push({
      name: 'entityId',
      label: t('exports.onlyEntity'),
      kind: 'select',
      options: entities.map(({ id, name }) => ({ value: id, label: name })),
    });
  return (
    <FormDialog
      label={t('exports.new')}
      submit={t('exports.make')}
      look={primary ? 'button-primary' : 'button'}
      route="POST /exports"
      fields={fields}
      values={{ language: t.language, asOf }}
      fixed={{ activityId }}
      next="/exports"
    />
  );
}
