import type { ReactElement } from 'react';
import { filtersOf, momentIn, type PageInput, titled, visit } from '@/app/_session/visit';
import { ExportDialog } from '@/components/export/export-dialog';
import { registerRow } from '@/components/register/register-row';
import { RegisterTable } from '@/components/register/register-table';
import { type Filter, Filters } from '@/components/ui/filters';
import { FormDialog } from '@/components/ui/form-dialog';
import { Empty, Link, Notice, PageHeader } from '@/components/ui/page';
import { ACTIVITY_STATUSES } from '@/lib/register/documents';
import { loadRegister } from '@/lib/register/load-register';
import { NEEDS } from '@/lib/register/overview';
import { listTemplates } from '@/lib/register/templates';
import { optionsOf } from '@/lib/register/vocabularies';

export const generateMetadata = titled('nav.register');

export default async function RegisterPage(input: PageInput): Promise<ReactElement> {
  const { store, t, can } = await visit('register:read');
  const { asOf } = await filtersOf(input);
  const moment = momentIn(asOf);
  const { dossiers, context } = await loadRegister(store, { asOf: moment });
  const blank = t('ui.all');
  const filters: Filter[] = [
    { name: 'q', label: t('register.search'), kind: 'search' },
    {
      name: 'status',
      label: t('label.status'),
      blank,
      options: ACTIVITY_STATUSES.map((value) => ({ value, label: t(`status.${value}`) })),
    },
    {
      name: 'need',
      label: t('register.needs'),
      blank,
      options: NEEDS.map((value) => ({ value, label: t(`need.${value}`) })),
    },
    { name: 'basis', label: t('field.legalBasis'), blank, options: optionsOf('legalBasis', t.language) },
  ];
  if (context.entities.length > 1)
    filters.push({
      name: 'entity',
      label: t('field.entity'),
      blank,
      options: context.entities.map(({ id, name }) => ({ value: id, label: name })),
    });
  if (dossiers.some(({ activity }) => activity.role === 'processor'))
    filters.push({ name: 'role', label: t('field.role'), blank, options: optionsOf('role', t.language) });
  const templates = listTemplates(t.language).map(({ id, name }) => ({ value: id, label: name }));
  return (
    <>
      <PageHeader title={t('nav.register')} lead={t('register.lead')}>
        <Link className="button" href="/register/map">
          {t('map.title')}
        </Link>
        <Link className="button" href="/register/compare">
          {t('compare.title')}
        </Link>
        {can('exports:make') && <ExportDialog entities={context.entities} asOf={asOf} t={t} />}
        {can('register:manage') && (
          <>
            <Link className="button" href="/register/import">
              {t('import.open')}
            </Link>
            <FormDialog
              label={t('register.fromTemplate')}
              intro={t('register.templateIntro')}
              submit={t('register.create')}
              route="POST /templates/{id}/activities"
              next="/register/{id}"
              idField={{
                name: 'template',
                label: t('register.template'),
                kind: 'select',
                required: true,
                options: templates,
              }}
            />
            <FormDialog
              label={t('register.declare')}
              intro={t('register.declareIntro')}
              submit={t('register.create')}
              look="button-primary"
              route="POST /activities"
              next="/register/{id}"
              fields={[
                { name: 'name', label: t('field.name'), required: true },
                {
                  name: 'role',
                  label: t('field.role'),
                  kind: 'select',
                  required: true,
                  options: optionsOf('role', t.language),
                },
              ]}
            />
          </>
        )}
      </PageHeader>
      <Filters
        filters={[...filters, { name: 'asOf', label: t('label.asOf'), kind: 'date' }]}
        local={filters.map(({ name }) => name)}
      />
      {moment !== undefined && <Notice tone="info">{t('register.asOf', { time: t.time(moment) })}</Notice>}
      {dossiers.length > 0 ? (
        <RegisterTable rows={dossiers.map((one) => registerRow(one, context.catalogue, moment ?? Date.now(), t))} />
      ) : (
        <Empty>{t('register.empty')}</Empty>
      )}
    </>
  );
}
