import { nameOf } from '@/lib/lineage/identity';
import type { ActivityView } from '@/lib/register/activities/activity-view';
import type { Gap } from '@/lib/register/activities/completeness';
import { type Exposure, exposedData } from '@/lib/register/assignment/exposure';
import type { PlacedJob } from '@/lib/register/assignment/jobs';
import type { ActivityContext, Condition, RuleContext } from './rule';
import { SEVERITIES } from './severity';

export function aboutActivity({ activity: { id, name } }: ActivityView, details?: Condition['details']): Condition {
  return { subject: { activityId: id }, activityId: id, activity: name, details };
}

export function aboutJob(job: PlacedJob): Condition {
  return { subject: { job: nameOf(job) }, activityId: job.activityId };
}

/** Ranked by the personal data that the job touches, and where it sends it. */
export function withExposure(job: PlacedJob, exposure: Exposure, inWords: RuleContext['inWords']): Condition {
  return {
    ...aboutJob(job),
    severity: SEVERITIES[exposure.rank],
    data: inWords((wording) => exposedData(exposure, wording)),
    destination: exposure.destination ?? undefined,
    suggested: exposure.suggested,
    details: inWords((wording) => [
      wording.t('finding.touchesData', { data: exposedData(exposure, wording).join('; ') }),
      ...(exposure.suggested ? [wording.t('finding.partlySuggested')] : []),
    ]),
  };
}

/** A condition, if the activity's record has any of these gaps. */
export function withGaps({ activityView, inWords }: ActivityContext, ...codes: Gap['code'][]): Condition[] {
  const gaps = activityView.activity.gaps.filter(({ code }) => codes.includes(code));
  return gaps.length > 0
    ? [
        aboutActivity(
          activityView,
          inWords((wording) => gaps.map(wording.gap)),
        ),
      ]
    : [];
}
