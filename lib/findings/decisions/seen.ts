import { z } from 'zod';
import type { Finding } from '../finding';

/** A finding as somebody had it before them. */
export const seenSchema = z.strictObject({
  id: z.string(),
  lastSeen: z.iso.datetime(),
  occurrences: z.int(),
  decidedAt: z.iso.datetime().nullable().describe('The `at` of its decision'),
});
export type Seen = z.infer<typeof seenSchema>;

/** What a page needs to offer a decision on it. */
export interface Shown {
  seen: Seen;
  resolvable: boolean;
  assigneeId: string | null;
  dueOn: string | null;
}

type Standing = Pick<Finding, 'status' | 'decision'>;

export function shownOf({ id, kind, lastSeen, occurrences, decision, assignee, dueOn }: Finding): Shown {
  return {
    seen: { id, lastSeen, occurrences, decidedAt: decision?.at ?? null },
    resolvable: kind === 'control',
    assigneeId: assignee?.id ?? null,
    dueOn,
  };
}

/** Within an incident, only these are decided together: the others have a decision of their own. */
export function standsLike(one: Standing, other: Standing): boolean {
  return one.status === other.status && (one.status === 'open' || one.decision?.at === other.decision?.at);
}

export function hasOccurredSince(seen: Seen, { lastSeen, occurrences }: Finding): boolean {
  return occurrences > seen.occurrences || Date.parse(lastSeen) > Date.parse(seen.lastSeen);
}
