import type { ReactElement } from 'react';
import { translator, visitor } from '@/app/_session/visit';
import type { Option } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { namedOptions, plainOptions, reasonField } from '@/components/ui/options';
import { pluck } from '@/lib/base/collections';
import type { Activity } from '@/lib/register/activities/activity';
import type { ActivityView } from '@/lib/register/activities/activity-view';
import { blocksApproval, STEP_RULES, type Step } from '@/lib/register/activities/lifecycle';

const readState = ({ revision, digest }: Activity): { revision: number; seen: string } => ({ revision, seen: digest });

interface StepButtonsProps {
  steps: Step[];
  activity: Activity;
  quiet?: boolean;
}

/** Those of `steps` that the activity's status and the reader's role allow. */
export async function StepButtons({ steps, activity, quiet }: StepButtonsProps): Promise<ReactElement[]> {
  const { t, can } = await visitor();
  const manages = can('register:manage');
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
      fields={STEP_RULES[step].reasoned && [reasonField(t)]}
    />
  ));
}

interface Props {
  activityView: ActivityView;
  others: Option[];
}

export async function MergeAndSplit({ activityView: { activity, evidence }, others }: Props): Promise<ReactElement> {
  const t = await translator();
  const purposes = plainOptions([...new Set(pluck(activity.purposes, 'purpose'))]);
  const jobs = namedOptions(evidence.jobs);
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
          fields={[{ name: 'otherId', label: t('sheet.activity'), required: true, options: others }]}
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
