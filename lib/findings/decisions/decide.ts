import { z } from 'zod';
import { selectUser } from '@/db/queries/auth';
import type { Store, Transaction } from '@/db/store';
import { byId, idsOf } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { isoDate } from '@/lib/base/time';
import type { Actor, Change } from '@/lib/evidence/audit-events';
import { recordAct } from '@/lib/evidence/audit-events';
import type { Translator } from '@/lib/language/translate';
import { decided, decisionInWords, type Finding, incidentHeadline } from '../finding';
import { findingsWithIds } from '../findings';
import {
  commentDocuments,
  type commentSchema,
  decisionDocuments,
  decisionSchema,
  taskDocuments,
  type taskSchema,
} from './decisions';
import { hasOccurredSince, type Seen, seenSchema } from './seen';

export const idsSchema = z.strictObject({ ids: z.array(z.string()).min(1).max(100_000) });

export const decidingSchema = decisionSchema.extend({
  seen: z
    .array(seenSchema)
    .optional()
    .describe('The findings as they were shown. Left out, the decision is on them as they are now.'),
});

interface Deciding {
  store: Store;
  principal: Actor;
  t: Translator;
}

/** One audit event for all the findings, or none if any is refused. */
function actOn(
  asking: Deciding,
  ids: string[],
  action: string,
  changesOf: (findings: Finding[], tx: Transaction) => Change[] | Promise<Change[]>,
): Promise<Finding[]> {
  return asking.store.transaction(async (tx) => {
    const findings = await findingsWithIds({ ...tx, visibility: asking.store.visibility }, ids, asking.t);
    await recordAct(tx, asking.principal, { action, changes: await changesOf(findings, tx) });
    return findings;
  });
}

/** It asks the documents, because a decision of a moment ago may not be projected yet. */
async function refuseOverwriting(
  tx: Transaction,
  findings: Finding[],
  seen: Map<string, Seen>,
  t: Translator,
): Promise<void> {
  const latest = byId(await decisionDocuments.all(tx, { ids: seen.keys() }));
  for (const { id, headline } of findings) {
    const decision = latest.get(id);
    if (!decision || decision.at <= Date.parse(seen.get(id)?.decidedAt ?? '1970')) continue;
    const words = decisionInWords(decided(decision), t);
    throw new HttpError(409, 'refusal.decided-meanwhile', { headline, by: decision.by.name, decision: words });
  }
}

/** An occurrence that was reported late brings no later time, so the decision then ends short of the latest. */
function coverOf(finding: Finding, seen: Seen | undefined): { coversUntil: number; occurrences: number } {
  const latest = Date.parse(finding.lastSeen);
  if (!seen || !hasOccurredSince(seen, finding)) return { coversUntil: latest, occurrences: finding.occurrences };
  return { coversUntil: Math.min(Date.parse(seen.lastSeen), latest - 1), occurrences: seen.occurrences };
}

/** Returns what to tell its maker, if a finding has occurred again since they saw it. */
export async function decideFindings(
  asking: Deciding,
  ids: string[],
  { status, reason, expiresOn, seen: shown = [] }: z.infer<typeof decidingSchema>,
): Promise<string | null> {
  if (status === 'accepted' && (expiresOn ?? '') < isoDate(Date.now())) throw new HttpError(400, 'refusal.expiry');
  const seen = byId(shown);
  const decision = { status, reason, expiresOn: status === 'accepted' ? expiresOn : null };
  const findings = await actOn(asking, ids, 'finding.decide', async (all, tx) => {
    if (status === 'resolved' && all.some(({ kind }) => kind !== 'control'))
      throw new HttpError(409, 'refusal.closes-itself');
    await refuseOverwriting(tx, all, seen, asking.t);
    return all.map((one) => decisionDocuments.change(one.id, { ...decision, ...coverOf(one, seen.get(one.id)) }));
  });
  const [first, ...more] = findings.filter((one) => {
    const before = seen.get(one.id);
    return before && hasOccurredSince(before, one);
  });
  if (!first) return null;
  const about = incidentHeadline(first, more.length + 1, asking.t);
  return asking.t(status === 'resolved' ? 'decide.staysOpen' : 'decide.occurredSince', { about });
}

/** A field that is left out stays as it is. */
export async function assignFindings(asking: Deciding, ids: string[], task: z.infer<typeof taskSchema>): Promise<void> {
  if (task.assigneeId && !(await selectUser(asking.store, 'id', task.assigneeId)))
    throw new HttpError(400, 'refusal.reference', { field: 'assigneeId' });
  await actOn(asking, ids, 'finding.assign', async (findings, tx) => {
    const latest = byId(await taskDocuments.all(tx, { ids: idsOf(findings) }));
    return findings.map(({ id, assignee, dueOn }) =>
      taskDocuments.change(id, { assigneeId: assignee?.id ?? null, dueOn, ...latest.get(id)?.body, ...task }),
    );
  });
}

export async function commentOnFindings(
  asking: Deciding,
  ids: string[],
  comment: z.infer<typeof commentSchema>,
): Promise<void> {
  await actOn(asking, ids, 'finding.comment', (all) => all.map(({ id }) => commentDocuments.change(id, comment)));
}
