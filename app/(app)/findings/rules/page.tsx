import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { activityOptions } from '@/components/register/form-fields';
import { AreaHeader } from '@/components/shell/area-header';
import type { FieldOf, FormField, FormValues } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { reasonField, textOptions } from '@/components/ui/options';
import { ChangeDialog, UndoButton } from '@/components/ui/row-actions';
import { Table, withNote } from '@/components/ui/table';
import { type ListedTuning, listTunings } from '@/lib/findings/decisions/tuning';
import type { Rule } from '@/lib/findings/rule';
import { RULES, ruleOf } from '@/lib/findings/rules';
import { SEVERITIES } from '@/lib/findings/severity';
import { activityNames } from '@/lib/register/activities/names';

export default async function FindingRulesPage(): Promise<ReactElement> {
  const { read, t, can } = await visit('meetings:read');
  const tunings = await read(listTunings);
  const activities = await read(activityNames);
  const thresholdField = (rule: string, value: number): FormField<'threshold'> => ({
    name: 'threshold',
    label: t('tuning.threshold'),
    kind: 'number',
    hint: t('tuning.thresholdHint', { rule: rule.split('-')[1] ?? '', value }),
  });
  const settingFor = (rule: string, activityId: string | null): ListedTuning | undefined =>
    tunings.find((one) => one.rule === rule && one.activityId === activityId);
  // An activity that has a setting is changed there, where the form shows what it would replace.
  const activityField = ({ id }: Rule): FormField<'activityId'> => ({
    name: 'activityId',
    label: t('sheet.activity'),
    options: activityOptions(activities).filter(({ value }) => !settingFor(id, value)),
    hint: t('tuning.activityHint'),
  });
  const valuesOf = (rule: Rule, activityId: string | null): FormValues => {
    const {
      state = rule.offByDefault ? 'off' : 'on',
      severity,
      threshold,
      reason,
    } = settingFor(rule.id, activityId) ?? {};
    return { state, severity, threshold: threshold?.toString(), reason };
  };
  const fieldsFor = ({ id, threshold }: Rule): FieldOf<'POST /rule-settings'>[] => [
    { name: 'state', label: t('tuning.state'), required: true, options: textOptions('tuning', ['on', 'off'], t) },
    {
      name: 'severity',
      label: t('finding.severity'),
      hint: t('tuning.severityHint'),
      options: textOptions('severity', SEVERITIES, t),
    },
    ...(threshold ? [thresholdField(id, threshold)] : []),
    reasonField(t),
  ];
  const setting = ({
    id,
    rule,
    activityId,
    state,
    severity,
    threshold,
    reason,
    by,
    at,
  }: ListedTuning): ReactElement => (
    <div key={id}>
      {activities.get(activityId ?? '')?.name ?? t('tuning.all')}:{' '}
      {[
        t(`tuning.${state}`),
        severity && t(`severity.${severity}`),
        threshold && `${t('tuning.threshold')} ${threshold}`,
      ]
        .filter(Boolean)
        .join(', ')}{' '}
      {can('findings:decide') && (
        <span className="inline-flex gap-3">
          <ChangeDialog
            title={`${t.own(ruleOf(rule).texts.name)}, ${activities.get(activityId ?? '')?.name ?? t('tuning.all')}`}
            route="POST /rule-settings"
            fixed={{ rule, activityId }}
            fields={fieldsFor(ruleOf(rule))}
            values={valuesOf(ruleOf(rule), activityId)}
          />
          <UndoButton title={reason} route="DELETE /rule-settings/{id}" id={id} />
        </span>
      )}
      <div className="note">
        {reason} ({by}, {t.date(at)})
      </div>
    </div>
  );
  return (
    <>
      <AreaHeader path="/findings/rules" />
      <Table
        rows={RULES}
        columns={[
          [t('finding.rule'), ({ texts }) => withNote(t.own(texts.name), t.own(texts.touches))],
          [t('finding.kind'), ({ kind }) => t(`kind.${kind}`), 'kind'],
          [t('tuning.default'), (rule) => t(rule.offByDefault ? 'tuning.off' : `severity.${rule.severity}`)],
          [t('tuning.settings'), ({ id }) => tunings.filter(({ rule }) => rule === id).map(setting)],
        ]}
        editable={can('findings:decide')}
        actions={(rule) => (
          <FormDialog
            label={t('tuning.change')}
            title={t.own(rule.texts.name)}
            route="POST /rule-settings"
            fixed={{ rule: rule.id }}
            fields={[activityField(rule), ...fieldsFor(rule)]}
            values={valuesOf(rule, null)}
          />
        )}
      />
    </>
  );
}
