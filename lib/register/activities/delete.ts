import type { Reader, Store } from '@/db/store';
import { idsOf } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { type Actor, type Change, recordAct } from '@/lib/evidence/audit-events';
import { assessmentDocuments } from '../assessments/assessment';
import { attachmentDocuments } from '../attachments/attachment';
import { sourceDocuments } from '../import/documents';
import { activityDocuments, aliasDocuments, assignmentDocuments, ruleDocuments } from '../record/documents';
import type { Activity } from './activity';
import { openActivity } from './load-register';

/** The activities that a rule, an assignment or an alias sends jobs to, or that have a file or an assessment. */
export async function referredTo(db: Reader): Promise<Set<string>> {
  const leads = [
    ...(await ruleDocuments.all(db)),
    ...(await assignmentDocuments.all(db)),
    ...(await aliasDocuments.all(db)),
    ...(await attachmentDocuments.all(db)),
  ];
  return new Set([...leads.flatMap(({ body }) => body.activityId ?? []), ...idsOf(await assessmentDocuments.all(db))]);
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
    if (!isDeletable(activity) || (await referredTo(tx)).has(id)) throw new HttpError(409, 'refusal.delete-in-use');
    const changes: Change[] = [activityDocuments.change(id, null)];
    if (await sourceDocuments.get(tx, id)) changes.push(sourceDocuments.change(id, null));
    await recordAct(tx, actor, { action: 'activity.delete', changes, detail: { name: activity.name } });
    return activity;
  });
}
