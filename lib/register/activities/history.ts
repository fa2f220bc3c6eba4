import { z } from 'zod';
import type { Reader } from '@/db/store';
import { found } from '@/lib/base/http-error';
import { isoTime } from '@/lib/base/time';
import { ACTIVITY_STATUSES, activityDocuments, versionDocuments } from '../record/documents';
import { approvedEdition, type Edition } from './edition';
import { versionId } from './load-register';

export const historyEntrySchema = z.object({
  revision: z.int(),
  action: z.string(),
  at: z.string(),
  by: z.string(),
  status: z.enum(ACTIVITY_STATUSES),
  version: z.int(),
  remark: z.string().nullable(),
});
export type HistoryEntry = z.infer<typeof historyEntrySchema>;

/** Who did what to an activity, newest first. */
export async function historyOf(db: Reader, id: string): Promise<HistoryEntry[]> {
  return (await activityDocuments.history(db, id))
    .map(({ revision, action, at, by, body: { status, version, remark } }, index, all) => ({
      revision,
      action,
      at: isoTime(at),
      by: by.name,
      status,
      version,
      remark: remark === all[index - 1]?.body.remark ? null : remark,
    }))
    .reverse();
}

export async function getVersion(db: Reader, id: string, version: number): Promise<Edition> {
  return approvedEdition(found(await versionDocuments.get(db, versionId(id, version)), 'notFound.version'));
}

export async function mergedInto(db: Reader, id: string): Promise<string | null> {
  return (await activityDocuments.get(db, id))?.body.mergedInto ?? null;
}
