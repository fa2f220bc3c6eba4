import { z } from 'zod';
import { selectUser } from '@/db/queries/auth';
import type { Store } from '@/db/store';
import { HttpError } from '@/lib/base/http-error';
import { isoDate } from '@/lib/base/time';
import type { Actor, Change } from '@/lib/evidence/audit-events';
import { recordAct } from '@/lib/evidence/audit-events';
import type { Translator } from '@/lib/language/translate';
import type { Finding } from '../finding';
import { findingsWithIds } from '../findings';
import {
  commentDocuments,
  type commentSchema,
  decisionDocuments,
  type decisionSchema,
  taskDocuments,
  type taskSchema,
} from './decisions';

export const idsSchema = z.strictObject({ ids: z.array(z.string()).min(1).max(100_000) });

interface Deciding {
  store: Store;
  principal: Actor;
  t: Translator;
}

/** One audit event for all the findings, or none if any is refused. */
function actOn(asking: Deciding, ids: string[], action: string, changeOf: (finding: Finding) => Change): Promise<void> {
  return asking.store.transaction(async (tx) => {
    const changes = (await findingsWithIds({ ...tx, visibility: asking.store.visibility }, ids, asking.t)).map(
      changeOf,
    );
    await recordAct(tx, asking.principal, { action, changes });
  });
}

export function decideFindings(
  asking: Deciding,
  ids: string[],
  { status, reason, expiresOn }: z.infer<typeof decisionSchema>,
): Promise<void> {
  if (status === 'accepted' && (expiresOn ?? '') < isoDate(Date.now())) throw new HttpError(400, 'refusal.expiry');
  return actOn(asking, ids, 'finding.decide', ({ id, kind, lastSeen }) => {
    if (status === 'resolved' && kind !== 'control') throw new HttpError(409, 'refusal.closes-itself');
    return decisionDocuments.change(id, {
      status,
      reason,
      expiresOn: status === 'accepted' ? expiresOn : null,
      coversUntil: Date.parse(lastSeen),
    });
  });
}

/** A field that is left out stays as it is. */
export async function assignFindings(asking: Deciding, ids: string[], task: z.infer<typeof taskSchema>): Promise<void> {
  if (task.assigneeId && !(await selectUser(asking.store, 'id', task.assigneeId)))
    throw new HttpError(400, 'refusal.reference', { field: 'assigneeId' });
  return actOn(asking, ids, 'finding.assign', ({ id, assignee, dueOn }) =>
    taskDocuments.change(id, { assigneeId: assignee?.id ?? null, dueOn, ...task }),
  );
}

export function commentOnFindings(
  asking: Deciding,
  ids: string[],
  comment: z.infer<typeof commentSchema>,
): Promise<void> {
  return actOn(asking, ids, 'finding.comment', ({ id }) => commentDocuments.change(id, comment));
}
