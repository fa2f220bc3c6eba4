import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { DocumentDialog } from '@/components/export/document-dialog';
import { AreaHeader } from '@/components/shell/area-header';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Badge, dotted, Lines } from '@/components/ui/page';
import { ChangeDialog, RemoveDialog } from '@/components/ui/row-actions';
import { Table, TableSection, withNote } from '@/components/ui/table';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { isOverdue, jobChoices, RHYTHMS } from '@/lib/register/deletion/classes';
import { loadConcept, methodInWords, proofInWords } from '@/lib/register/deletion/concept';
import { periodInWords } from '@/lib/register/record/period';
import { wordingFor } from '@/lib/register/record/wording';

export default async function DeletionPage(): Promise<ReactElement> {
  const { read, t, can } = await visit('register:read');
  const { classes, categories } = await read(loadConcept, t);
  const catalogue = await read(loadCatalogue);
  const { term } = wordingFor(t, catalogue);
  const manages = can('register:manage');
  const jobs = manages ? (await read(jobChoices)).filter(({ name }) => name) : [];
  const fields: FieldOf<'POST /deletion-classes'>[] = [
    { name: 'name', label: t('field.name'), required: true },
    { name: 'responsible', label: t('case.responsible'), required: true },
    { name: 'period', label: t('field.period'), required: true, hint: t('deletion.periodHint') },
    { name: 'trigger', label: t('field.trigger'), required: true },
    { name: 'law', label: t('deletion.law') },
    {
      name: 'jobId',
      label: t('deletion.job'),
      hint: t('deletion.jobHint'),
      options: jobs.map(({ id, namespace, name }) => ({ value: id, label: `${name} (${namespace})` })),
    },
    {
      name: 'every',
      label: t('deletion.every'),
      required: true,
      options: RHYTHMS.map((value) => ({ value, label: periodInWords(value, t) })),
    },
    {
      name: 'categories',
      label: t('sheet.data'),
      kind: 'checks',
      options: catalogue.entries.flatMap(({ kind, id }) =>
        kind === 'data' ? { value: id, label: term(kind, id) } : [],
      ),
    },
    { name: 'method', label: t('deletion.method'), kind: 'paragraph' },
  ];
  return (
    <>
      <AreaHeader path="/register/deletion">
        {can('exports:make') && <DocumentDialog request={{ document: 'deletion-concept' }} />}
        {manages && (
          <FormDialog label={t('deletion.add')} look="button-primary" route="POST /deletion-classes" fields={fields} />
        )}
      </AreaHeader>
      <Table
        rows={classes}
        empty={t('deletion.empty')}
        editable={can('register:draft')}
        columns={[
          [
            t('deletion.class'),
            (one) => withNote(one.name, one.categories.map((id) => term('data', id)).join(' · ')),
            'name',
          ],
          [t('field.period'), (one) => withNote(periodInWords(one.period, t), dotted(one.trigger, one.law))],
          [t('case.responsible'), (one) => withNote(one.responsible, methodInWords(one, t))],
          [
            t('deletion.proof'),
            (one) =>
              withNote(
                isOverdue(one, Date.now()) ? (
                  <Badge tone="bad">{t('case.overdue')}</Badge>
                ) : (
                  <Badge tone={one.lastProof ? 'good' : 'plain'}>{t('case.dueOn', { time: t.date(one.dueAt) })}</Badge>
                ),
                <Lines lines={proofInWords(one, t)} className="wrap-anywhere" />,
              ),
          ],
        ]}
        actions={({ id, job, lastProof, failedAt, dueAt, createdAt, ...values }) => (
          <>
            {!values.jobId && (
              <FormDialog
                label={t('case.confirm')}
                title={values.name}
                route="POST /deletion-classes/{id}/confirmations"
                id={id}
                fields={[{ name: 'remark', label: t('deletion.done'), kind: 'paragraph', required: true }]}
              />
            )}
            {manages && (
              <ChangeDialog
                title={values.name}
                route="PUT /deletion-classes/{id}"
                id={id}
                fields={fields}
                values={values}
              />
            )}
            {manages && <RemoveDialog title={values.name} route="DELETE /deletion-classes/{id}" id={id} />}
          </>
        )}
      />
      <TableSection
        title={t('sheet.data')}
        rows={categories}
        columns={[
          [t('field.category'), (one) => one.name, 'name'],
          [
            t('deletion.class'),
            (one) => one.classes.join(' · ') || <span className="text-warn">{t('form.none')}</span>,
          ],
          [t('deletion.withoutPeriod'), (one) => one.withoutPeriod.join(' · ')],
        ]}
      />
    </>
  );
}
