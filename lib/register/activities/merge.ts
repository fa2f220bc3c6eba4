import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { isPresent } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import type { Change } from '@/lib/evidence/audit-events';
import { aliasChange, listPurposes } from '../assignment/aliases';
import { activityDocuments, assignmentDocuments, ruleDocuments, type Statement } from '../record/documents';
import { DETAIL_NAMES, entriesOf, entryKey, SECTION_NAMES } from '../record/record';
import type { Activity } from './activity';
import { changeActivity, readStateSchema } from './edit';
import { openActivity } from './load-register';
import { nextDraft } from './revise';

export const mergeSchema = readStateSchema.extend({ otherId: z.string().describe('The activity to take in') });

/** The union of two statements. Where both say something about one thing, `kept` wins, and `other` fills its blanks. */
function union(kept: Statement, other: Statement): Statement {
  const record: Record<string, unknown> = { ...kept.record };
  for (const detail of DETAIL_NAMES) record[detail] ??= other.record[detail];
  record.notes = [kept.record.notes, other.record.notes].filter(isPresent).join('\n\n') || null;
  for (const section of SECTION_NAMES) {
    const entries = new Map(entriesOf(kept.record, section).map((entry) => [entryKey(section, entry), { ...entry }]));
    for (const entry of entriesOf(other.record, section)) {
      const held = entries.get(entryKey(section, entry)) ?? { ...entry };
      for (const [name, value] of Object.entries(entry)) {
        const mine = held[name];
        held[name] = Array.isArray(mine) ? [...new Set([...mine, ...(value ?? [])])] : (mine ?? value);
      }
      entries.set(entryKey(section, entry), held);
    }
    // "None" holds for the whole only if both said so.
    record[section] = entries.size > 0 ? [...entries.values()] : kept.record[section] && other.record[section];
  }
  return {
    record: record as Statement['record'],
    origins: { ...other.origins, ...kept.origins },
    setAside: [...new Set([...kept.setAside, ...other.setAside])],
  };
}

async function redirections(db: Reader, from: string, activityId: string): Promise<Change[]> {
  const leadsThere = ({ body }: { body: { activityId: string | null } }): boolean => body.activityId === from;
  return [
    ...(await listPurposes(db))
      .filter((one) => one.activityId === from)
      .map(({ purpose, means }) => aliasChange({ purpose, means, activityId })),
    ...(await ruleDocuments.all(db))
      .filter(leadsThere)
      .map(({ id, body }) => ruleDocuments.change(id, { ...body, activityId })),
    ...(await assignmentDocuments.all(db))
      .filter(leadsThere)
      .map(({ id, body }) => assignmentDocuments.change(id, { ...body, activityId })),
  ];
}

/** Takes another activity's entries, purposes and jobs into this one's next draft. The other stays on as retired if it was ever approved. */
export function mergeActivities(
  store: Store,
  principal: Principal,
  id: string,
  { otherId, ...read }: z.infer<typeof mergeSchema>,
): Promise<Activity> {
  return changeActivity(store, principal, { id, ...read }, async ({ document }, tx) => {
    if (otherId === id) throw new HttpError(400, 'refusal.merge-self');
    if (document.status === 'retired') throw new HttpError(409, 'refusal.retired');
    const other = await openActivity(tx, otherId);
    if (other.document.record.role !== document.record.role) throw new HttpError(409, 'refusal.merge-roles');
    return {
      action: 'activity.merge',
      changes: [
        activityDocuments.change(id, { ...nextDraft(document), ...union(document, other.document) }),
        activityDocuments.change(otherId, {
          ...other.document,
          status: 'retired',
          remark: `→ ${document.record.name}`,
          mergedInto: other.approved ? null : id,
        }),
        ...(await redirections(tx, otherId, id)),
      ],
    };
  });
}
