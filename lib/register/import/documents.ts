import { z } from 'zod';
import { collection } from '@/lib/evidence/documents';
import { storedRecordSchema } from '../record/record';

/** What a file last said of an activity, so that the next import can tell the file's changes from a person's. */
const source = z.object({
  record: storedRecordSchema,
  headings: z.array(z.string()),
  /** The same for the activities of one file, through all its versions. */
  fileId: z.string(),
});
export type Source = z.infer<typeof source>;

const registerImport = z.object({
  fileName: z.string().nullable(),
  createdIds: z.array(z.string()),
  updatedIds: z.array(z.string()),
  /** The text around the table. */
  remarks: z.array(z.string()),
  undone: z.boolean(),
});

export const sourceDocuments = collection('activity-source', source);
export const importDocuments = collection('register-import', registerImport);
