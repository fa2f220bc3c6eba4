import { z } from 'zod';
import { DAY_MS, isoDate } from '@/lib/base/time';
import type { Activity } from './activity';
import type { Register } from './load-register';

const REVIEW_NOTICE_DAYS = 30;

export const NEEDS = ['submitted', 'drift', 'incomplete', 'gaps', 'review'] as const;
export type Need = (typeof NEEDS)[number];

/** Why an activity needs the DPO. */
export function needsOf({ status, differences, missing, gaps, reviewOn }: Activity, now: number): Need[] {
  const holds: Record<Need, unknown> = {
    submitted: status === 'submitted',
    drift: differences.length > 0,
    incomplete: missing.length > 0,
    gaps: gaps.some(({ code }) => code !== 'review-overdue'),
    review: reviewOn && reviewOn <= isoDate(now + REVIEW_NOTICE_DAYS * DAY_MS),
  };
  return status === 'retired' ? [] : NEEDS.filter((need) => holds[need]);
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

export function overviewOf({ dossiers, estate }: Register, now: number = Date.now()): Overview {
  const active = dossiers.map(({ activity }) => activity).filter(({ status }) => status !== 'retired');
  const needing = (need: Need): { id: string; name: string }[] =>
    active.filter((one) => needsOf(one, now).includes(need)).map(({ id, name }) => ({ id, name }));
  return {
    activities: active.length,
    approved: active.filter((one) => one.approved).length,
    complete: active.filter((one) => one.missing.length === 0).length,
    entries: active.reduce((sum, { support }) => sum + support.entries, 0),
    evidenced: active.reduce((sum, { support }) => sum + support.evidenced, 0),
    unassignedJobs: [...estate.placements.values()].filter(({ via }) => via === null).length,
    needs: Object.fromEntries(NEEDS.map((need) => [need, needing(need)])) as Overview['needs'],
  };
}
