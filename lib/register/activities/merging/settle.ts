import type { Reader } from '@/db/store';
import { idsOf, required } from '@/lib/base/collections';
import type { Change } from '@/lib/evidence/audit-events';
import { type ActivityDocument, activityDocuments } from '../../record/documents';
import { giveBack } from './undo';

type Merges = ActivityDocument['merges'];

/** The merged draft is approved: what it has taken in, and what that had taken in, goes out of force. */
export async function completeMerges(db: Reader, merges: Merges, name: string): Promise<Change[]> {
  const changes: Change[] = [];
  for (const id of idsOf(merges)) {
    const other = required(await activityDocuments.get(db, id), 'activity').body;
    const retired = other.status === 'retired' ? {} : ({ status: 'retired', remark: `→ ${name}` } as const);
    changes.push(
      activityDocuments.change(id, { ...other, ...retired, mergingInto: null, merges: [], retiredWith: [] }),
      ...(await completeMerges(db, other.merges, name)),
    );
  }
  return changes;
}

/** The merged draft is given up, and the activities that it had taken in must not go with it. */
export async function abandonMerges(db: Reader, id: string, merges: Merges): Promise<Change[]> {
  const changes: Change[] = [];
  for (const otherId of idsOf(merges)) changes.push(...(await giveBack(db, id, otherId)));
  return changes;
}
