import { z } from 'zod';
import type { Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { randomId } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import { aliasChange, listPurposes } from '../assignment/aliases';
import { assignmentChanges } from '../assignment/assign';
import { type ActivityDocument, activityDocuments } from '../record/documents';
import { recordSchema, SECTION_NAMES } from '../record/record';
import { isTyped, noneIn, statedIn, withStated, withValue } from '../record/stated';
import type { Activity } from './activity';
import { firstDraft } from './activity-view';
import { changeActivity, declaredBy, readStateSchema } from './edit';
import { openActivity } from './load-register';
import { nextDraft } from './revise';

export const splitSchema = readStateSchema.extend({
  name: recordSchema.shape.name,
  purposes: z.array(z.string()).default([]).describe('Purposes that move, with the jobs that report them'),
  jobIds: z.array(z.string()).default([]).describe('Further jobs that move'),
});

/** What people typed. The rest came from evidence, which each half shows for itself. */
function typedPart(document: ActivityDocument): ActivityDocument {
  return SECTION_NAMES.reduce(
    (part, section) =>
      withStated(part, section, statedIn(document, section).filter(isTyped), noneIn(document, section)),
    document,
  );
}

/** Moves some purposes and jobs to a new draft, which starts with a copy of what people stated. Returns the new activity. */
export async function splitActivity(
  store: Store,
  principal: Principal,
  id: string,
  { name, purposes, jobIds, ...read }: z.infer<typeof splitSchema>,
): Promise<Activity> {
  const activityId = randomId();
  await changeActivity(store, principal, { id, ...read }, async ({ activity, document, evidence, approved }, tx) => {
    if (document.status === 'retired') throw new HttpError(409, 'refusal.retired');
    if (purposes.length + jobIds.length === 0) throw new HttpError(400, 'refusal.split-nothing');
    if (purposes.some((one) => !activity.purposes.some(({ purpose }) => purpose === one)))
      throw new HttpError(400, 'refusal.reference', { field: 'purposes' });
    if (jobIds.some((one) => !evidence.jobs.some((job) => job.id === one)))
      throw new HttpError(400, 'refusal.reference', { field: 'jobIds' });
    const half = (start: ActivityDocument, moving: boolean): ActivityDocument => {
      const own = statedIn(document, 'purposes').filter(
        ({ entry }) => purposes.includes(String(entry.purpose)) === moving,
      );
      return withStated(start, 'purposes', own);
    };
    const named = withValue(half(typedPart(document), true), 'name', name, declaredBy(principal));
    const { record, origins, setAside } = withValue(named, 'reference', null, undefined);
    const created = { ...firstDraft(name), record, origins, setAside };
    const left = nextDraft(half(approved ? document : typedPart(document), false));
    const reported = (await listPurposes(tx)).filter(
      (one) => one.activityId === id && purposes.includes(one.means ?? one.purpose),
    );
    return {
      action: 'activity.split',
      changes: [
        activityDocuments.change(id, left),
        activityDocuments.change(activityId, created),
        ...reported.map(({ purpose, means }) => aliasChange({ purpose, means, activityId })),
        ...(await assignmentChanges(tx, jobIds, { activityId, reason: null })),
      ],
    };
  });
  return (await openActivity(store, activityId)).activity;
}
