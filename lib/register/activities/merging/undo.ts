import type { Reader, Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { required, sameJson, sortedSet } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import type { Change } from '@/lib/evidence/audit-events';
import {
  type ActivityDocument,
  activityDocuments,
  type MergeDocument,
  mergeDocuments,
  type Statement,
} from '../../record/documents';
import { SECTION_NAMES, type Section, SINGLE_FIELDS } from '../../record/record';
import { isTyped, noneIn, type Stated, statedIn, withStated, withValue } from '../../record/stated';
import type { Activity } from '../activity';
import { changeActivity, type ReadState } from '../edit';
import { nextDraft } from '../revise';
import { redirect } from './leads';

/** What it said before, less what somebody has removed since, and with what somebody has typed since. */
function entriesWithout(section: Section, now: Statement, { before, after }: MergeDocument): Stated[] {
  const holds = (statement: Statement): ((one: Stated) => boolean) => {
    const entries = new Set(statedIn(statement, section).map(({ entry }) => JSON.stringify(entry)));
    return ({ entry }) => entries.has(JSON.stringify(entry));
  };
  const wasBefore = holds(before);
  const wasAfter = holds(after);
  const isNow = holds(now);
  return [
    ...statedIn(before, section).filter((one) => isNow(one) || !wasAfter(one)),
    ...statedIn(now, section).filter((one) => isTyped(one) && !wasAfter(one) && !wasBefore(one)),
  ];
}

function withoutMerge(now: ActivityDocument, merge: MergeDocument): ActivityDocument {
  const { before, after } = merge;
  const setAside = now.setAside.filter((key) => before.setAside.includes(key) || !after.setAside.includes(key));
  let undone = { ...now, setAside };
  for (const section of SECTION_NAMES) {
    const none = noneIn(now, section) ?? noneIn(before, section);
    undone = withStated(undone, section, entriesWithout(section, now, merge), none);
  }
  for (const field of SINGLE_FIELDS)
    if (now.record[field] === after.record[field])
      undone = withValue(undone, field, before.record[field], before.origins[field]);
  const untouched = sameJson([undone.record, sortedSet(setAside)], [before.record, sortedSet(before.setAside)]);
  return untouched ? before : { ...nextDraft(undone), merges: before.merges };
}

/** Puts an activity that `id` had taken in back as it was, with its draft and its jobs. */
export async function giveBack(db: Reader, id: string, otherId: string): Promise<Change[]> {
  const merge = required(await mergeDocuments.get(db, otherId), 'merge').body;
  return [activityDocuments.change(otherId, merge.other), ...(await redirect(db, merge, id, otherId))];
}

/** Undoes the draft's latest merge. What people have typed into the draft since stays. */
export function undoMerge(store: Store, principal: Principal, id: string, read: ReadState): Promise<Activity> {
  return changeActivity(store, principal, { id, ...read }, async ({ document }, tx) => {
    if (document.status === 'retired') throw new HttpError(409, 'refusal.retired');
    const otherId = document.merges.at(-1)?.id;
    if (!otherId) throw new HttpError(409, 'refusal.no-merge');
    const merge = required(await mergeDocuments.get(tx, otherId), 'merge').body;
    return {
      action: 'activity.unmerge',
      changes: [activityDocuments.change(id, withoutMerge(document, merge)), ...(await giveBack(tx, id, otherId))],
    };
  });
}
