import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { ActivityLink } from '@/components/register/badges';
import { activityOptions } from '@/components/register/form-fields';
import { AreaHeader } from '@/components/shell/area-header';
import type { FieldOf } from '@/components/ui/field';
import { ChangeDialog, UndoButton } from '@/components/ui/row-actions';
import { Table } from '@/components/ui/table';
import { activityNames } from '@/lib/register/activities/names';
import { listPurposes } from '@/lib/register/assignment/aliases';

export default async function PurposesPage(): Promise<ReactElement> {
  const { read, t, can } = await visit('inbox:read');
  const activities = await read(activityNames);
  const fields: FieldOf<'POST /purpose-aliases'>[] = [
    { name: 'activityId', label: t('sheet.activity'), required: true, options: activityOptions(activities) },
    { name: 'means', label: t('inbox.means'), hint: t('inbox.meansHint') },
  ];
  return (
    <>
      <AreaHeader path="/inbox/purposes" />
      <Table
        rows={await read(listPurposes)}
        empty={t('inbox.purposes.empty')}
        columns={[
          [t('inbox.reportedAs'), (one) => one.purpose, 'purpose'],
          [t('label.jobs'), (one) => t.number(one.jobs), 'jobs'],
          [t('sheet.activity'), (one) => <ActivityLink activity={activities.get(one.activityId)} />],
          [t('inbox.means'), (one) => one.means, 'means'],
        ]}
        editable={can('register:manage')}
        actions={({ id, purpose, activityId, means, aliased }) => (
          <>
            {aliased && <UndoButton title={purpose} route="DELETE /purpose-aliases/{id}" id={id} />}
            <ChangeDialog
              title={purpose}
              route="POST /purpose-aliases"
              fixed={{ purpose }}
              fields={fields}
              values={{ activityId, means }}
            />
          </>
        )}
      />
    </>
  );
}
