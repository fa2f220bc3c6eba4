import type { Reader } from '@/db/store';
import { idsOf } from '@/lib/base/collections';
import type { Revision } from '@/lib/evidence/documents';
import { activityDocuments, type MergeDocument, mergeDocuments } from '../../record/documents';

/** The merges that can still be undone. */
export async function pendingMerges(db: Reader): Promise<Revision<MergeDocument>[]> {
  const ids = (await activityDocuments.all(db)).flatMap(({ body }) => idsOf(body.merges));
  return mergeDocuments.all(db, { ids });
}
