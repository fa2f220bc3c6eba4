import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { SortDialog } from '@/components/inbox/sort-dialog';
import { ActivityLink } from '@/components/register/badges';
import { activityOptions } from '@/components/register/form-fields';
import { AreaHeader } from '@/components/shell/area-header';
import { RemoveDialog } from '@/components/ui/row-actions';
import { Table } from '@/components/ui/table';
import { activityNames } from '@/lib/register/activities/names';
import { listRules } from '@/lib/register/assignment/rules';

export default async function RulesPage(): Promise<ReactElement> {
  const { read, t, can } = await visit('inbox:read');
  const activities = await read(activityNames);
  const manages = can('register:manage');
  const destination = ({ activityId, reason }: { activityId: string | null; reason: string | null }): ReactElement => (
    <ActivityLink activity={activities.get(activityId ?? '')} none={`${t('inbox.excluded')}: ${reason}`} />
  );
  return (
    <>
      <AreaHeader path="/inbox/rules">
        {manages && (
          <SortDialog
            label={t('inbox.writeRule')}
            intro={t('inbox.ruleIntro')}
            look="button-primary"
            activities={activityOptions(activities)}
            pattern={{ namespace: '*', name: '' }}
          />
        )}
      </AreaHeader>
      <Table
        rows={await read(listRules)}
        empty={t('inbox.rules.empty')}
        columns={[
          [t('label.namespace'), (rule) => rule.namespace, 'namespace'],
          [t('inbox.jobName'), (rule) => rule.name, 'name'],
          [t('sheet.activity'), destination],
          [t('label.jobs'), (rule) => t.number(rule.jobs), 'jobs'],
          [t('label.by'), (rule) => `${rule.by}, ${t.date(rule.at)}`, 'by'],
        ]}
        editable={manages}
        actions={(rule) => (
          <RemoveDialog
            title={rule.name}
            intro={t('inbox.removeRuleIntro')}
            route="DELETE /assignment-rules/{id}"
            id={rule.id}
          />
        )}
      />
    </>
  );
}
