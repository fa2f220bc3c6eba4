import { z } from 'zod';
import { collection, type Revision } from '@/lib/evidence/documents';
import { CLOCK_SKEW_MS } from '@/lib/openlineage/as-received';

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
  /** How many it had before it. */
  occurrences: z.int().nullable().default(null),
});
export type Decision = z.infer<typeof storedDecisionSchema>;

// Keyed by the finding's id, which a rebuild keeps. Each comment is a revision.
export const decisionDocuments = collection('finding-decision', storedDecisionSchema);
export const taskDocuments = collection('finding-task', taskSchema);
export const commentDocuments = collection('finding-comment', commentSchema);

interface Occurred {
  lastSeen: number;
  occurrences: number;
}

/** An emitter's clock may run ahead, but no decision covers what happens after it. */
function hasRecurred({ at, body }: Revision<Decision>, { lastSeen, occurrences }: Occurred): boolean {
  if (lastSeen > (body.coversUntil > at + CLOCK_SKEW_MS ? at : body.coversUntil)) return true;
  return body.coversUntil > at && occurrences > (body.occurrences ?? occurrences);
}

/** A newer occurrence reopens a resolved finding; a replayed or late old one does not. An accepted risk comes back. */
export function statusOf(decision: Revision<Decision> | undefined, occurred: Occurred, today: string): FindingStatus {
  if (!decision) return 'open';
  const { status, expiresOn } = decision.body;
  const lapsed = status === 'resolved' ? hasRecurred(decision, occurred) : today > (expiresOn ?? today);
  return lapsed ? 'open' : status;
}

export const PENDING: FindingStatus[] = ['open', 'acknowledged'];

export function isPending({ status }: { status: FindingStatus }): boolean {
  return PENDING.includes(status);
}
