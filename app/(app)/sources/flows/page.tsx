import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { DatasetLinks, JobLink } from '@/components/lineage/links';
import { AreaHeader } from '@/components/shell/area-header';
import { ActionButton } from '@/components/ui/action-button';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Badge } from '@/components/ui/page';
import { Table, withNote } from '@/components/ui/table';
import { FORM_SCOPE, listFlows } from '@/lib/connectors/declared/apply';
import { splitName } from '@/lib/emit/compose';
import { findFindings } from '@/lib/findings/findings';
import { fullName } from '@/lib/openlineage/naming';
import { optionsOf } from '@/lib/register/record/vocabularies';

export const generateMetadata = titled('flows.title');

export default async function FlowsPage(): Promise<ReactElement> {
  const { read, principal, t } = await visit('lineage:edit');
  const stale = new Set(
    (await read((store) => findFindings({ store, principal, t }, { rule: ['declaration-stale'] }))).flatMap(
      ({ status, subject: { job } }) => (status !== 'closed' && job ? fullName(job) : []),
    ),
  );
  const fields: FieldOf<'POST /declarations/flows'>[] = [
    { name: 'name', label: t('field.name'), required: true },
    { name: 'recipient', label: t('field.recipient') },
    { name: 'from', label: t('graph.from'), kind: 'lines', required: true, hint: t('flows.hint') },
    { name: 'to', label: t('graph.to'), kind: 'lines', required: true },
    { name: 'purpose', label: t('field.purpose') },
    { name: 'legalBasis', label: t('field.legalBasis'), options: optionsOf('legalBasis', t.language) },
  ];
  return (
    <>
      <AreaHeader path="/sources/flows">
        <FormDialog label={t('flows.declare')} look="button-primary" route="POST /declarations/flows" fields={fields} />
      </AreaHeader>
      <Table
        rows={await read(listFlows)}
        empty={t('flows.none')}
        columns={[
          [
            t('field.name'),
            ({ scope, name, purpose }) => withNote(<JobLink job={{ namespace: `declared:${scope}`, name }} />, purpose),
            'name',
          ],
          [t('graph.from'), ({ from }) => <DatasetLinks datasets={from.map(splitName)} none="" />],
          [t('graph.to'), ({ to }) => <DatasetLinks datasets={to.map(splitName)} none="" />],
          [
            t('flows.confirmed'),
            ({ scope, name, by, at }) => (
              <>
                {t.date(at)} {stale.has(`declared:${scope}/${name}`) && <Badge tone="warn">{t('flows.stale')}</Badge>}
                <div className="note">{by}</div>
              </>
            ),
            'at',
          ],
        ]}
        actions={({ id, scope, name }) => (
          <>
            <ActionButton
              label={t('flows.confirm')}
              title={name}
              route="POST /declarations/flows/{id}/confirm"
              id={id}
            />
            {scope === FORM_SCOPE && (
              <FormDialog label={t('ui.remove')} title={name} route="DELETE /declarations/flows/{id}" id={id} />
            )}
          </>
        )}
      />
    </>
  );
}
