import { z } from 'zod';
import { collection } from '@/lib/evidence/documents';

export const DECISIONS = ['acknowledged', 'resolved', 'accepted'] as const;
export const FINDING_STATUSES = ['open', ...DECISIONS] as const;
export type FindingStatus = (typeof FINDING_STATUSES)[number];

export const decisionSchema = z.strictObject({
  status: z.enum(FINDING_STATUSES),
  reason: z.string().trim().min(1).max(5000),
});

export interface Decision extends z.infer<typeof decisionSchema> {
  /** The time of the latest occurrence that the council had before it. */
  coversUntil: number;
}

/** Keyed by the finding's id, which a rebuild keeps. */
export const decisionDocuments = collection<Decision>('finding-decision');

/** A newer occurrence reopens a resolved finding. A replayed or late old one does not. */
export function statusOf(decision: Decision | undefined, lastSeen: number): FindingStatus {
  if (!decision || (decision.status === 'resolved' && lastSeen > decision.coversUntil)) return 'open';
  return decision.status;
}
