import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { FindingsHeader } from '@/components/findings/findings-header';
import { activityOptions } from '@/components/register/form-fields';
import { ActionButton } from '@/components/ui/action-button';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { optionsFrom } from '@/components/ui/options';
import { Table } from '@/components/ui/page';
import type { ListedTuning } from '@/lib/findings/decisions/tuning';
import { listTunings } from '@/lib/findings/decisions/tuning';
import type { Rule } from '@/lib/findings/rule';
import { RULES } from '@/lib/findings/rules';
import { SEVERITIES } from '@/lib/findings/severity';
import { activityNames } from '@/lib/register/activities/names';

export const generateMetadata = titled('findings.rules');

export default async function FindingRulesPage(): Promise<ReactElement> {
  const { read, principal, t, can } = await visit('meetings:read');
  const tunings = await read(listTunings);
  const activities = await read(activityNames);
  const fieldsFor = ({ id, threshold }: Rule): FieldOf<'POST /rule-settings'>[] => [
    {
      name: 'activityId',
      label: t('sheet.activity'),
      kind: 'select',
      options: activityOptions(activities),
      hint: t('tuning.activityHint'),
    },
    {
      name: 'state',
      label: t('tuning.state'),
      kind: 'select',
      required: true,
      options: optionsFrom(['on', 'off'], (state) => t(`tuning.${state}`)),
    },
    {
      name: 'severity',
      label: t('finding.severity'),
      kind: 'select',
      hint: t('tuning.severityHint'),
      options: optionsFrom(SEVERITIES, (one) => t(`severity.${one}`)),
    },
    ...(threshold
      ? [
          {
            name: 'threshold' as const,
            label: t('tuning.threshold'),
            kind: 'number' as const,
            hint: t('tuning.thresholdHint', { rule: id.split('-')[1] ?? '', value: threshold }),
          },
        ]
      : []),
    { name: 'reason', label: t('field.reason'), kind: 'paragraph', required: true },
  ];
  const setting = ({ id, activityId, state, severity, threshold, reason, by, at }: ListedTuning): ReactElement => (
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
        <ActionButton
          label={t('ui.undo')}
          title={reason}
          look="button-link"
          route="DELETE /rule-settings/{id}"
          id={id}
        />
      )}
      <div className="note">
        {reason} ({by}, {t.date(at)})
      </div>
    </div>
  );
  return (
    <>
      <FindingsHeader path="/findings/rules" lead={t('findings.rulesLead')} principal={principal} t={t} />
      <Table
        rows={RULES}
        empty={null}
        columns={[
          [
            t('finding.rule'),
            ({ texts }) => (
              <>
                {t.own(texts.name)}
                <div className="note">{t.own(texts.touches)}</div>
              </>
            ),
          ],
          [t('finding.kind'), ({ kind }) => t(`kind.${kind}`)],
          [
            t('tuning.default'),
            ({ severity, offByDefault }) => t(offByDefault ? 'tuning.off' : `severity.${severity}`),
          ],
          [t('tuning.settings'), ({ id }) => tunings.filter(({ rule }) => rule === id).map(setting)],
          [
            '',
            (rule) =>
              can('findings:decide') && (
                <FormDialog
                  label={t('tuning.change')}
                  title={t.own(rule.texts.name)}
                  look="button-link"
                  route="POST /rule-settings"
                  fixed={{ rule: rule.id }}
                  fields={fieldsFor(rule)}
                />
              ),
          ],
        ]}
      />
    </>
  );
}
