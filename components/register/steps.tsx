import type { ReactElement } from 'react';
import type { Option } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { pluck } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import type { Activity } from '@/lib/register/activities/activity';
import type { ActivityView } from '@/lib/register/activities/activity-view';
import { blocksApproval, STEP_RULES, type Step } from '@/lib/register/activities/lifecycle';

const readState = ({ revision, digest }: Activity): { revision: number; seen: string } => ({ revision, seen: digest });

/** Those of `steps` that the activity's status and the reader's role allow. */
export function StepButtons({
  steps,
  activity,
  manages,
  quiet,
  t,
}: {
  steps: Step[];
  activity: Activity;
  manages: boolean;
  quiet?: boolean;
  t: Translator;
}): ReactElement[] {
  const open = steps.filter(
    (step) =>
      STEP_RULES[step].from.includes(activity.status) &&
      (manages || STEP_RULES[step].owner) &&
      (step !== 'discard' || activity.approved),
  );
  const blocking = blocksApproval(activity).map((item) => t(`item.${item}`));
  return open.map((step) => (
    <FormDialog
      key={step}
      label={t(`step.${step}`)}
      submit={t(`step.${step}`)}
      intro={
        step === 'approve' && blocking.length > 0
          ? t('activity.cannotApprove', { items: t.list(blocking) })
          : t(`step.${step}.intro`, { version: activity.version })
      }
      look={quiet ? 'button-link' : step === (manages ? 'approve' : 'submit') ? 'button-primary' : 'button'}
      route={`POST /activities/{id}/${step}`}
      id={activity.id}
      fixed={readState(activity)}
      fields={
        STEP_RULES[step].reasoned && [{ name: 'reason', label: t('field.reason'), kind: 'paragraph', required: true }]
      }
    />
  ));
}

export function MergeAndSplit({
  activityView: { activity, evidence },
  others,
  t,
}: {
  activityView: ActivityView;
  others: Option[];
  t: Translator;
}): ReactElement {
  const purposes = [...new Set(pluck(activity.purposes, 'purpose'))].map((value) => ({
    value,
    label: value,
  }));
  const jobs = evidence.jobs.map(({ id, name }) => ({ value: id, label: name }));
  const common = { look: 'button-link', fixed: readState(activity) } as const;
  return (
    <>
      {others.length > 0 && (
        <FormDialog
          {...common}
          label={t('activity.merge')}
          intro={t('activity.mergeIntro')}
          route="POST /activities/{id}/merge"
          id={activity.id}
          fields={[{ name: 'otherId', label: t('sheet.activity'), kind: 'select', required: true, options: others }]}
        />
      )}
      {purposes.length + jobs.length > 1 && (
        <FormDialog
          {...common}
          label={t('activity.split')}
          intro={t('activity.splitIntro')}
          route="POST /activities/{id}/split"
          id={activity.id}
          next="/register/{id}"
          fields={[
            { name: 'name', label: t('inbox.newName'), required: true },
            { name: 'purposes', label: t('section.purposes'), kind: 'checks', options: purposes },
            { name: 'jobIds', label: t('label.jobs'), kind: 'checks', options: jobs },
          ]}
        />
      )}
    </>
  );
}
