import { z } from 'zod';
import { selectUser } from '@/db/queries/auth';
import type { Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { Refusal } from '@/lib/base/refusal';
import { isoDate } from '@/lib/base/time';
import type { Change } from '@/lib/evidence/acts';
import { recordAct } from '@/lib/evidence/acts';
import type { Translator } from '@/lib/language/translate';
import {
  commentDocuments,
  type commentSchema,
  decisionDocuments,
  type decisionSchema,
  taskDocuments,
  type taskSchema,
} from './decisions';
import type { Finding } from './finding';
import { findingsWithIds } from './findings';

export const idsSchema = z.strictObject({ ids: z.array(z.string()).min(1).max(100_000) });

interface Asking {
  store: Store;
  principal: Principal;
  t: Translator;
}

/** One act for all the findings, or none if any is refused. Returns them as they then stand. */
async function actOn(
  { store, principal, t }: Asking,
  ids: string[],
  action: string,
  changeOf: (finding: Finding) => Change,
): Promise<Finding[]> {
  const changes = (await findingsWithIds(store, principal, t, ids)).map(changeOf);
  await store.transaction((tx) => recordAct(tx, principal, { action, changes }));
  return findingsWithIds(store, principal, t, ids);
}

export function decideFindings(
  asking: Asking,
  ids: string[],
  { status, reason, expiresOn }: z.infer<typeof decisionSchema>,
): Promise<Finding[]> {
  if (status === 'accepted' && (expiresOn ?? '') < isoDate(Date.now())) throw new Refusal(400, 'refusal.expiry');
  return actOn(asking, ids, 'finding.decide', ({ id, kind, lastSeen }) => {
    if (status === 'resolved' && kind !== 'control') throw new Refusal(409, 'refusal.closes-itself');
    return decisionDocuments.change(id, {
      status,
      reason,
      expiresOn: status === 'accepted' ? expiresOn : null,
      coversUntil: Date.parse(lastSeen),
    });
  });
}

/** A field that is left out stays as it is. */
export async function assignFindings(
  asking: Asking,
  ids: string[],
  task: z.infer<typeof taskSchema>,
): Promise<Finding[]> {
  if (task.assigneeId && !(await selectUser(asking.store, 'id', task.assigneeId)))
    throw new Refusal(400, 'refusal.reference', { field: 'assigneeId' });
  return actOn(asking, ids, 'finding.assign', ({ id, assignee, dueOn }) =>
    taskDocuments.change(id, { assigneeId: assignee?.id ?? null, dueOn, ...task }),
  );
}

export function commentOnFindings(
  asking: Asking,
  ids: string[],
  comment: z.infer<typeof commentSchema>,
): Promise<Finding[]> {
  return actOn(asking, ids, 'finding.comment', ({ id }) => commentDocuments.change(id, comment));
}
