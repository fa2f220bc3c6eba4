import type { Reader } from '@/db/store';
import { sortedSet } from '@/lib/base/collections';
import { type Context, loadContext } from '../catalogues/context';
import type { ActivityView } from './activity-view';
import { inRegisterOrder, type Register, storedEvidence, withDocuments } from './load-register';

/** Today's register, for a reader who learns bit by bit which activities they need. Each is assembled once. */
export interface RegisterParts {
  context: Context;
  load(ids: string[]): Promise<Register>;
}

export async function registerParts(db: Reader): Promise<RegisterParts> {
  const context = await loadContext(db);
  const views = new Map<string, ActivityView>();
  return {
    context,
    async load(wanted) {
      const ids = wanted.filter((id) => !views.has(id));
      if (ids.length > 0)
        for (const view of (await withDocuments(db, await storedEvidence(db, ids), context, { ids })).activityViews)
          views.set(view.activity.id, view);
      return { context, activityViews: inRegisterOrder(sortedSet(wanted).flatMap((id) => views.get(id) ?? [])) };
    },
  };
}
