import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { DatasetLinks, JobLink } from '@/components/lineage/links';
import { AreaHeader } from '@/components/shell/area-header';
import { ActionButton } from '@/components/ui/action-button';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Badge, dotted } from '@/components/ui/page';
import { ChangeDialog, RemoveDialog } from '@/components/ui/row-actions';
import { Table, withNote } from '@/components/ui/table';
import { FORM_SCOPE, listFlows } from '@/lib/connectors/declared/flows';
import { splitName } from '@/lib/emit/compose';
import { findFindings } from '@/lib/findings/findings';
import { fullName } from '@/lib/openlineage/naming';
import { labelOf, optionsOf } from '@/lib/register/record/vocabularies';

export default async function FlowsPage(): Promise<ReactElement> {
  const { read, t } = await visit('lineage:edit');
  const findings = await read(findFindings, { rule: ['declaration-stale'] }, t);
  const stale = findings.flatMap(({ status, subject: { job } }) => (status !== 'closed' && job ? fullName(job) : []));
  const flows = await read(listFlows);
  type Flow = (typeof flows)[number];
  const fields: FieldOf<'POST /declarations/flows'>[] = [
    { name: 'recipient', label: t('field.recipient') },
    { name: 'from', label: t('graph.from'), kind: 'lines', required: true, hint: t('flows.hint') },
    { name: 'to', label: t('graph.to'), kind: 'lines', required: true },
    { name: 'purpose', label: t('field.purpose') },
    { name: 'legalBasis', label: t('field.legalBasis'), options: optionsOf('legalBasis', t.language) },
  ];
  const title = ({ scope, name, purpose, legalBasis }: Flow): ReactElement =>
    withNote(
      <JobLink job={{ namespace: `declared:${scope}`, name }} />,
      dotted(purpose, legalBasis && labelOf('legalBasis', legalBasis, t.language)),
    );
  const confirmed = ({ scope, name, by, at }: Flow): ReactElement => (
    <>
      {t.date(at)} {stale.includes(`declared:${scope}/${name}`) && <Badge tone="warn">{t('flows.stale')}</Badge>}
      <div className="note">{by}</div>
    </>
  );
  return (
    <>
      <AreaHeader path="/sources/flows">
        <FormDialog
          label={t('flows.declare')}
          look="button-primary"
          route="POST /declarations/flows"
          fields={[{ name: 'name', label: t('field.name'), required: true }, ...fields]}
          fixed={{ replace: false }}
        />
      </AreaHeader>
      <Table
        rows={flows}
        empty={t('flows.none')}
        columns={[
          [t('field.name'), title, 'name'],
          [t('graph.from'), ({ from }) => <DatasetLinks datasets={from.map(splitName)} />],
          [
            t('graph.to'),
            ({ to, recipient }) =>
              withNote(
                <DatasetLinks datasets={to.map(splitName)} />,
                recipient && `${t('field.recipient')}: ${recipient}`,
              ),
          ],
          [t('flows.confirmed'), confirmed, 'at'],
        ]}
        actions={({ id, scope, name, columns, properties, by, at, ...values }) => (
          <>
            <ActionButton
              label={t('flows.confirm')}
              title={name}
              route="POST /declarations/flows/{id}/confirm"
              id={id}
            />
            {scope === FORM_SCOPE && (
              <ChangeDialog
                title={name}
                intro={t('flows.changeIntro')}
                route="POST /declarations/flows"
                fields={fields}
                values={values}
                fixed={{ name, columns, properties }}
              />
            )}
            {scope !== FORM_SCOPE && <span className="note">{t('flows.inFile', { scope })}</span>}
            {scope === FORM_SCOPE && <RemoveDialog title={name} route="DELETE /declarations/flows/{id}" id={id} />}
          </>
        )}
      />
    </>
  );
}
