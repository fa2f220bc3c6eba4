import { nameOf } from '@/lib/lineage/identity';
import type { ActivityView } from '@/lib/register/activities/activity-view';
import type { Gap } from '@/lib/register/activities/completeness';
import type { PlacedJob } from '@/lib/register/assignment/jobs';
import type { ActivityContext, Condition } from './rule';

export function aboutActivity({ activity: { id, name } }: ActivityView, details?: Condition['details']): Condition {
  return { subject: { activityId: id }, activityId: id, activity: name, details };
}

export function aboutJob(job: PlacedJob): Condition {
  return { subject: { job: nameOf(job) }, activityId: job.activityId };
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
