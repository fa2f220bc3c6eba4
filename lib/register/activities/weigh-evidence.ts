import { z } from 'zod';
import type { Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { pluck, sortedSet } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { withProposals } from '../evidence/differences';
import { activityDocuments } from '../record/documents';
import type { Activity } from './activity';
import { changeActivity, readStateSchema } from './edit';
import { nextDraft } from './revise';

export const weighingSchema = readStateSchema.extend({
  decision: z.enum(['take', 'set-aside']),
  keys: z
    .array(z.string())
    .min(1)
    .optional()
    .describe('Keys from `differences` or `setAside`. Every difference, if left out.'),
});

/** Takes what the evidence shows into the next draft, or notes that it does not belong in the record. Either way the DPO approves it. */
export function weighEvidence(
  store: Store,
  principal: Principal,
  id: string,
  { decision, keys, ...read }: z.infer<typeof weighingSchema>,
): Promise<Activity> {
  return changeActivity(store, principal, { id, ...read }, ({ activity, document }) => {
    if (document.status === 'retired') throw new HttpError(409, 'refusal.retired');
    const chosen = keys
      ? [...activity.differences, ...activity.setAside].filter(({ key }) => keys.includes(key))
      : activity.differences;
    if (chosen.length < new Set(keys).size) throw new HttpError(400, 'refusal.reference', { field: 'keys' });
    if (chosen.length === 0) return null;
    const chosenKeys = pluck(chosen, 'key');
    const weighed =
      decision === 'take'
        ? { ...withProposals(document, chosen), setAside: document.setAside.filter((key) => !chosenKeys.includes(key)) }
        : { ...document, setAside: sortedSet([...document.setAside, ...chosenKeys]) };
    return { action: `activity.${decision}`, changes: [activityDocuments.change(id, nextDraft(weighed))] };
  });
}
