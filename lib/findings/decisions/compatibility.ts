import { z } from 'zod';
import type { Store } from '@/db/store';
import { found } from '@/lib/base/http-error';
import type { Actor } from '@/lib/evidence/audit-events';
import { recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { activityNames } from '@/lib/register/activities/names';

export const compatibilitySchema = z.strictObject({
  sourceActivityId: z.string(),
  note: z.string().trim().min(1).max(5000).describe('Why the further purpose is compatible, Art. 6(4)'),
});

export const compatibilityDocuments = collection('compatibility-note', compatibilitySchema);

export const compatibilityId = (readerId: string, sourceId: string): string => `${readerId}/${sourceId}`;

export function noteCompatibility(
  store: Store,
  actor: Actor,
  id: string,
  body: z.infer<typeof compatibilitySchema>,
): Promise<typeof body> {
  return store.transaction(async (tx) => {
    const activities = await activityNames(tx);
    for (const one of [id, body.sourceActivityId]) found(activities.get(one), 'notFound.activity');
    await recordAct(tx, actor, {
      action: 'activity.compatibility',
      changes: [compatibilityDocuments.change(compatibilityId(id, body.sourceActivityId), body)],
    });
    return body;
  });
}
