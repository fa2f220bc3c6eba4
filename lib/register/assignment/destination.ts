import { z } from 'zod';
import type { Transaction } from '@/db/store';
import { HttpError } from '@/lib/base/http-error';
import type { Actor, Change } from '@/lib/evidence/audit-events';
import { addActivity, refuseNamesake } from '../activities/edit';
import { openActivity } from '../activities/load-register';
import { activityDocuments, type Destination } from '../record/documents';
import { recordSchema } from '../record/record';

const given = z.string().trim().min(1).max(5000).nullish();

/** Exactly one of the three. */
export const destinationSchema = z.strictObject({
  activityId: given,
  newActivity: given.describe('The name of a draft to create for these jobs'),
  reason: given.describe('Why the jobs are out of scope'),
});
export type DestinationInput = z.infer<typeof destinationSchema>;

/** An activity that only its purpose holds up is written down, so that it stays when that purpose goes. */
export async function anchored(tx: Transaction, activityId: string): Promise<Change[]> {
  const { activity, document } = await openActivity(tx, activityId);
  if (activity.status === 'retired') throw new HttpError(409, 'refusal.retired');
  if (activity.mergingInto) throw new HttpError(409, 'refusal.merging');
  return activity.revision === 0 ? [activityDocuments.change(activityId, document)] : [];
}

export async function resolveDestination(
  tx: Transaction,
  actor: Actor,
  { activityId, newActivity, reason }: DestinationInput,
): Promise<{ destination: Destination; changes: Change[] }> {
  if ([activityId, newActivity, reason].filter(Boolean).length !== 1) throw new HttpError(400, 'refusal.destination');
  if (newActivity) await refuseNamesake(tx, { name: newActivity });
  const id = newActivity
    ? await addActivity(tx, actor, { name: recordSchema.shape.name.parse(newActivity) })
    : (activityId ?? null);
  return {
    destination: { activityId: id, reason: reason ?? null },
    changes: activityId ? await anchored(tx, activityId) : [],
  };
}
