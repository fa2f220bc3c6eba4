import { z } from 'zod';
import type { Reader } from '@/db/store';
import { isoTime } from '@/lib/base/time';
import { collection } from '@/lib/evidence/documents';
import { coverageSchema } from '../assessments/assessment';

export const ATTACHMENT_LIMIT_MIB = 20;
export const TOPICS_OF = {
  activity: ['measures', 'assessment', 'other'],
  recipient: ['contract', 'transfer-assessment', 'measures', 'other'],
} as const;
export const TOPICS = [...TOPICS_OF.recipient, 'assessment'] as const;

const stored = z.object({
  activityId: z.string().nullable(),
  recipientId: z.string().nullable(),
  topic: z.enum(TOPICS),
  fileName: z.string(),
  size: z.int(),
  sha256: z.string(),
  datedOn: z.string().nullable(),
  /** Of an impact assessment: what the activity was known to involve when it was attached. */
  covers: coverageSchema.nullable(),
});
export const attachmentDocuments = collection('attachment', stored);

export const attachmentSchema = stored
  .omit({ covers: true })
  .extend({ id: z.string(), by: z.string(), at: z.string() });
export type Attachment = z.infer<typeof attachmentSchema> & Pick<z.infer<typeof stored>, 'covers'>;

/** Oldest first. */
export async function loadAttachments(db: Reader, asOf?: number): Promise<Attachment[]> {
  return (await attachmentDocuments.all(db, { asOf })).map(({ id, body, by, at }) => ({
    id,
    ...body,
    by: by.name,
    at: isoTime(at),
  }));
}
