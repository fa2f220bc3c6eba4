import type { Reader, Store } from '@/db/store';
import { pluck } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { type Actor, type Change, recordAct } from '@/lib/evidence/audit-events';
import { sourceDocuments } from '../import/documents';
import { activityDocuments, aliasDocuments, assignmentDocuments, ruleDocuments } from '../record/documents';
import type { Activity } from './activity';
import { openActivity } from './load-register';

/** The activities that a rule, an assignment or an alias sends jobs to. */
export async function destinations(db: Reader): Promise<Set<string>> {
  const leads = [
    ...(await ruleDocuments.all(db)),
    ...(await assignmentDocuments.all(db)),
    ...(await aliasDocuments.all(db)),
  ];
  return new Set(
    pluck(
      leads.map(({ body }) => body),
      'activityId',
    ),
  );
}

/** An approved version stays for good, and a job must not lose its activity unseen. */
export function isDeletable({ approved, jobs, merges, mergingInto }: Activity): boolean {
  return !approved && jobs.length === 0 && merges.length === 0 && !mergingInto;
}

/** The log keeps what it said. */
export function deleteActivity(store: Store, actor: Actor, id: string): Promise<Activity> {
  return store.transaction(async (tx) => {
    const { activity } = await openActivity(tx, id);
    if (activity.approved) throw new HttpError(409, 'refusal.delete-approved');
    if (!isDeletable(activity) || (await destinations(tx)).has(id)) throw new HttpError(409, 'refusal.delete-in-use');
    const changes: Change[] = [activityDocuments.change(id, null)];
    if (await sourceDocuments.get(tx, id)) changes.push(sourceDocuments.change(id, null));
    await recordAct(tx, actor, { action: 'activity.delete', changes, detail: { name: activity.name } });
    return activity;
  });
}
