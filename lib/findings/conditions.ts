import { nameOf } from '@/lib/lineage/identity';
import type { Gap } from '@/lib/register/completeness';
import type { Dossier } from '@/lib/register/dossier';
import type { PlacedJob } from '@/lib/register/jobs';
import type { ActivityContext, Condition } from './rule';

export function aboutActivity({ activity: { id, name } }: Dossier, details?: Condition['details']): Condition {
  return { subject: { activityId: id }, activityId: id, activity: name, details };
}

export function aboutJob(job: PlacedJob): Condition {
  return { subject: { job: nameOf(job) }, activityId: job.activityId };
}

/** A condition, if the activity's record has any of these gaps. */
export function withGaps({ dossier, inWords }: ActivityContext, ...codes: Gap['code'][]): Condition[] {
  const gaps = dossier.activity.gaps.filter(({ code }) => codes.includes(code));
  return gaps.length > 0
    ? [
        aboutActivity(
          dossier,
          inWords((wording) => gaps.map(wording.gap)),
        ),
      ]
    : [];
}
