import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { languageField, namedOptions, textOptions } from '@/components/ui/options';
import { idsOf } from '@/lib/base/collections';
import { EDITIONS } from '@/lib/export/request';
import type { Translator } from '@/lib/language/translate';
import type { Overview } from '@/lib/register/activities/overview';
import type { Entity } from '@/lib/register/catalogues/entity';

interface Props {
  activityId?: string;
  entities?: Entity[];
  asOf?: string;
  primary?: boolean;
  /** For the whole register. */
  overview?: Overview;
}

function leftOut({ activities, approved, unassignedJobs: jobs, needs }: Overview, t: Translator): string | undefined {
  const behind = new Set(idsOf([...needs.drift, ...needs.outdated])).size;
  const drafts = activities - approved;
  return drafts + jobs + behind > 0 ? t('exports.beforeAuthority', { drafts, jobs, behind }) : undefined;
}

export async function ExportDialog({
  activityId,
  entities = [],
  asOf,
  primary,
  overview,
}: Props): Promise<ReactElement> {
  const { t, can } = await visitor();
  const fields: FieldOf<'POST /exports'>[] = [
    {
      name: 'format',
      label: t('label.format'),
      required: true,
      options: textOptions('format', ['pdf', 'xlsx', 'json', 'zip'], t),
    },
    languageField(t),
    {
      name: 'edition',
      label: t('label.edition'),
      required: true,
      hint: t('exports.editionHint'),
      options: textOptions('edition', EDITIONS, t),
    },
    { name: 'asOf', label: t('label.asOf'), kind: 'date', hint: t('exports.asOfHint') },
  ];
  if (entities.length > 1)
    fields.push({ name: 'entityId', label: t('exports.onlyEntity'), options: namedOptions(entities) });
  if (can('exports:raw'))
    fields.push({ name: 'rawEvents', label: t('exports.rawEvents'), kind: 'check', hint: t('exports.rawEventsHint') });
  return (
    <FormDialog
      label={t('exports.new')}
      intro={overview && leftOut(overview, t)}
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
