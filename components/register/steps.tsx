import type { ReactElement } from 'react';
import { translator, visitor } from '@/app/_session/visit';
import type { Option } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { namedOptions, plainOptions, reasonField } from '@/components/ui/options';
import { pluck } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import type { Activity } from '@/lib/register/activities/activity';
import type { ActivityView } from '@/lib/register/activities/activity-view';
import { mayDraft, type ReadState } from '@/lib/register/activities/edit';
import { blocksApproval, ENDING, STEP_RULES, type Step } from '@/lib/register/activities/lifecycle';
import { MergeDialog } from './merge-dialog';

export const readState = ({ revision, digest }: Activity): ReadState => ({ revision, seen: digest });

function introOf(step: Step, activity: Activity, t: Translator, further: string[]): string {
  const blocking = blocksApproval(activity).map((item) => t(`item.${item}`));
  if (step === 'approve' && blocking.length > 0) return t('activity.cannotApprove', { items: t.list(blocking) });
  const { advice, gaps, version } = activity;
  const cautions = [
    advice?.current && t('activity.approveAdvice', { text: advice.text }),
    gaps.length > 0 && t('activity.approveGaps', { count: gaps.length }),
    ...further,
  ];
  const intro = [t(`step.${step}.intro`, { version }), ...(step === 'approve' ? cautions : [])]
    .filter(Boolean)
    .join(' ');
  if (activity.merges.length === 0 || !ENDING.includes(step)) return intro;
  const names = t.list(pluck(activity.merges, 'name'));
  return `${intro} ${t(step === 'approve' ? 'merge.onApproval' : 'merge.onAbandoning', { names })}`;
}

interface StepButtonsProps {
  steps: Step[];
  activity: Activity;
  quiet?: boolean;
  /** Whether the settings let this reader approve. */
  approves?: boolean;
  /** What else to know before approving. */
  cautions?: string[];
}

/** Those of `steps` that the activity's status and the reader's role allow. */
export async function StepButtons({
  steps,
  activity,
  quiet,
  approves,
  cautions = [],
}: StepButtonsProps): Promise<ReactElement[]> {
  const { t, can, principal } = await visitor();
  const manages = can('register:manage');
  const open = steps.filter(
    (step) =>
      STEP_RULES[step].from.includes(activity.status) &&
      can(STEP_RULES[step].needs) &&
      (STEP_RULES[step].needs !== 'register:draft' || mayDraft(principal, activity)) &&
      (step !== 'approve' || approves) &&
      (step !== 'discard' || (activity.approved && (manages || activity.merges.length === 0))),
  );
  return open.map((step) => (
    <FormDialog
      key={step}
      label={t(`step.${step}`)}
      submit={t(`step.${step}`)}
      intro={introOf(step, activity, t, cautions)}
      look={quiet ? 'button-link' : step === (approves ? 'approve' : 'submit') ? 'button-primary' : 'button'}
      route={`POST /activities/{id}/${step}`}
      id={activity.id}
      fixed={readState(activity)}
      fields={
        STEP_RULES[step].reasoned || (step === 'approve' && activity.advice?.current) ? [reasonField(t)] : undefined
      }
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
  return (
    <>
      {others.length > 0 && <MergeDialog id={activity.id} read={readState(activity)} others={others} />}
      {purposes.length + jobs.length > 1 && (
        <FormDialog
          look="button-link"
          fixed={readState(activity)}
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
