import { z } from 'zod';
import { selectActivityNames, sumUpActivities } from '@/db/queries/activities';
import { countInbox } from '@/db/queries/inbox';
import type { Reader } from '@/db/store';
import { DAY_MS, isoDate } from '@/lib/base/time';
import type { Activity } from './activity';

const REVIEW_NOTICE_DAYS = 30;

export const NEEDS = [
  'returned',
  'submitted',
  'running',
  'drift',
  'outdated',
  'incomplete',
  'gaps',
  'screening',
  'review',
] as const;
export type Need = (typeof NEEDS)[number];

/** Why an activity needs attention. */
export function needsOf(activity: Activity, now: number): Need[] {
  const { status, differences, outdated, missing, gaps, reviewOn } = activity;
  const holds: Record<Need, unknown> = {
    returned: status === 'draft' && activity.remark,
    screening: activity.impact.screeningDue,
    submitted: status === 'submitted',
    running: activity.jobsSinceRetirement.length > 0,
    drift: differences.length > 0,
    outdated: outdated.length > 0,
    incomplete: missing.length > 0,
    gaps: gaps.some(({ code }) => code !== 'review-overdue'),
    review: reviewOn && reviewOn <= isoDate(now + REVIEW_NOTICE_DAYS * DAY_MS),
  };
  return NEEDS.filter((need) => holds[need] && (status !== 'retired' || need === 'running'));
}

export const overviewSchema = z.object({
  activities: z.int().describe('Not counting retired ones'),
  approved: z.int(),
  complete: z.int(),
  entries: z.int(),
  evidenced: z.int().describe('The entries that events bear out'),
  unassignedJobs: z.int(),
  needs: z.record(z.enum(NEEDS), z.array(z.object({ id: z.string(), name: z.string() }))),
});
export type Overview = z.infer<typeof overviewSchema>;

/** An owner's tasks are those of their own activities. */
export async function loadOverview(db: Reader): Promise<Overview> {
  const { ownerId } = db.visibility;
  const names = (await selectActivityNames(db)).filter((one) => !ownerId || one.ownerId === ownerId);
  const needing = (need: Need): Overview['needs'][Need] =>
    names.filter(({ needs }) => needs.includes(` ${need} `)).map(({ id, name }) => ({ id, name }));
  return {
    ...(await sumUpActivities(db)),
    unassignedJobs: (await countInbox(db)).jobs,
    needs: Object.fromEntries(NEEDS.map((need) => [need, needing(need)])) as Overview['needs'],
  };
}
