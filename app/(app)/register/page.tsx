import { notFound } from 'next/navigation';
import type { ReactElement } from 'react';
import { orNotFound, type PageInput, visit } from '@/app/_session/visit';
import { ExportDialog } from '@/components/export/export-dialog';
import { NewActivityDialog } from '@/components/register/new-activity-dialog';
import { RegisterTable } from '@/components/register/register-table';
import { AreaHeader } from '@/components/shell/area-header';
import { type Filter, Filters } from '@/components/ui/filters';
import { FormDialog } from '@/components/ui/form-dialog';
import { namedOptions, textOptions } from '@/components/ui/options';
import { ButtonLink, Notice } from '@/components/ui/page';
import { activityFilterSchema, listActivities } from '@/lib/register/activities/list';
import { loadOverview, NEEDS } from '@/lib/register/activities/overview';
import { listTemplates } from '@/lib/register/activities/templates';
import { listEntities } from '@/lib/register/catalogues/context';
import { ACTIVITY_STATUSES } from '@/lib/register/record/documents';
import { optionsOf } from '@/lib/register/record/vocabularies';

export default async function RegisterPage(input: PageInput): Promise<ReactElement> {
  const { read, t, can, filters } = await visit('register:read', input);
  const { asOf, cursor } = filters;
  const filter = activityFilterSchema.safeParse(filters).data ?? notFound();
  const moment = filter.asOf;
  const page = await orNotFound(read(listActivities, { ...filter, cursor, limit: 50 }, t));
  const entities = await read(listEntities, moment);
  const processors = await read(listActivities, { role: 'processor', limit: 1 }, t);
  const filtered = Object.keys(filter).some((name) => name !== 'asOf' && name !== 'sort');
  const blank = t('ui.all');
  const controls: Filter[] = [
    { name: 'q', label: t('register.search'), kind: 'search' },
    { name: 'status', label: t('label.status'), blank, options: textOptions('status', ACTIVITY_STATUSES, t) },
    { name: 'need', label: t('register.needs'), blank, options: textOptions('need', NEEDS, t) },
    { name: 'basis', label: t('field.legalBasis'), blank, options: optionsOf('legalBasis', t.language) },
  ];
  if (entities.length > 1)
    controls.push({ name: 'entity', label: t('field.entity'), blank, options: namedOptions(entities) });
  if (processors.total > 0)
    controls.push({ name: 'role', label: t('field.role'), blank, options: optionsOf('role', t.language) });
  const templates = namedOptions(listTemplates(t.language));
  return (
    <>
      <AreaHeader path="/register">
        <ButtonLink href="/register/map" label={t('map.title')} />
        <ButtonLink href="/register/compare" label={t('compare.title')} />
        {can('exports:make') && <ExportDialog entities={entities} asOf={asOf} overview={await read(loadOverview)} />}
        {can('register:manage') && (
          <>
            <ButtonLink href="/register/import" label={t('import.open')} />
            <FormDialog
              label={t('register.fromTemplate')}
              intro={t('register.templateIntro')}
              submit={t('register.create')}
              route="POST /templates/{id}/activities"
              next="/register/{id}"
              idField={{ name: 'template', label: t('register.template'), required: true, options: templates }}
            />
          </>
        )}
        {can('register:draft') && <NewActivityDialog />}
      </AreaHeader>
      <Filters filters={[...controls, { name: 'asOf', label: t('label.asOf'), kind: 'date' }]} />
      {moment !== undefined && <Notice tone="info">{t('register.asOf', { time: t.time(moment) })}</Notice>}
      <RegisterTable page={page} sort={filter.sort} asOf={asOf} empty={t(filtered ? 'ui.noMatch' : 'register.empty')} />
    </>
  );
}
