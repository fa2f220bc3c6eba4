import { z } from 'zod';
import { collection } from '@/lib/evidence/documents';

const DECISIONS = ['acknowledged', 'resolved', 'accepted', 'dismissed'] as const;
/** `closed`: the cause of a gap or drift is gone. `muted`: its rule is switched off, or its threshold is not reached. */
export const FINDING_STATUSES = ['open', ...DECISIONS, 'muted', 'closed'] as const;
export type FindingStatus = (typeof FINDING_STATUSES)[number];

const said = z.string().trim().min(1).max(5000);

export const decisionSchema = z.strictObject({
  status: z.enum(['open', ...DECISIONS]),
  reason: said,
  expiresOn: z.iso.date().nullish().describe('The last day of an accepted risk'),
});
export const taskSchema = z.strictObject({ assigneeId: z.string().nullish(), dueOn: z.iso.date().nullish() });
export const commentSchema = z.strictObject({ text: said });

export type Task = z.infer<typeof taskSchema>;

const storedDecisionSchema = decisionSchema.extend({
  /** The time of the latest occurrence that the council had before it. */
  coversUntil: z.number(),
});
export type Decision = z.infer<typeof storedDecisionSchema>;

// Keyed by the finding's id, which a rebuild keeps. Each comment is a revision.
export const decisionDocuments = collection('finding-decision', storedDecisionSchema);
export const taskDocuments = collection('finding-task', taskSchema);
export const commentDocuments = collection('finding-comment', commentSchema);

/** A newer occurrence reopens a resolved finding; a replayed or late old one does not. An accepted risk comes back. */
export function statusOf(decision: Decision | undefined, lastSeen: number, today: string): FindingStatus {
  if (!decision) return 'open';
  const lapsed =
    decision.status === 'resolved' ? lastSeen > decision.coversUntil : today > (decision.expiresOn ?? today);
  return lapsed ? 'open' : decision.status;
}

export const PENDING: FindingStatus[] = ['open', 'acknowledged'];

export function isPending({ status }: { status: FindingStatus }): boolean {
  return PENDING.includes(status);
}
