import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { ActivityLink } from '@/components/register/badges';
import { activityOptions } from '@/components/register/form-fields';
import { AreaHeader } from '@/components/shell/area-header';
import { ActionButton } from '@/components/ui/action-button';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Table } from '@/components/ui/table';
import { activityNames } from '@/lib/register/activities/names';
import { listPurposes } from '@/lib/register/assignment/aliases';

export const generateMetadata = titled('inbox.purposes');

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
        actions={({ id, purpose, activityId, means, aliased }) =>
          can('register:manage') && (
            <>
              {aliased && (
                <ActionButton label={t('ui.undo')} title={purpose} route="DELETE /purpose-aliases/{id}" id={id} />
              )}
              <FormDialog
                label={t('ui.change')}
                title={purpose}
                route="POST /purpose-aliases"
                fixed={{ purpose }}
                fields={fields}
                values={{ activityId, means }}
              />
            </>
          )
        }
      />
    </>
  );
}
