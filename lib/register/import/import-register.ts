import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { sha256 } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import { inWorker } from '@/lib/base/worker';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { translators } from '@/lib/language/translate';
import { planImport, plannedSchema } from './plan-import';
import { layoutSchema, type Reading, readingOptionsSchema } from './read-file';

export const FILE_LIMIT_MIB = 20;
const READER_MEMORY_MB = 1024;

export const importOptionsSchema = readingOptionsSchema.extend({
  preview: z.boolean().default(false).describe('Say what would happen, and change nothing'),
  overwrite: z
    .boolean()
    .default(false)
    .describe('Take the file’s values even where somebody has worked on the activity since'),
});
export type ImportOptions = z.infer<typeof importOptionsSchema>;

export const importResultSchema = z.object({
  layout: layoutSchema,
  activities: z.array(plannedSchema),
  skipped: z.array(z.object({ place: z.string(), cause: z.string() })),
  unread: z
    .array(z.object({ place: z.string(), text: z.string() }))
    .describe('Cells that were not understood, and are kept as notes'),
});
export type ImportResult = z.infer<typeof importResultSchema>;

/** Makes drafts of a spreadsheet, or of one of our own exports. The file is read off the request thread. */
export async function importRegister(
  store: Store,
  actor: Actor,
  bytes: Buffer,
  { preview, overwrite, ...options }: ImportOptions,
): Promise<ImportResult> {
  if (bytes.length > FILE_LIMIT_MIB * 2 ** 20)
    throw new HttpError(413, 'refusal.body-too-large', { limit: FILE_LIMIT_MIB });
  const { layout, bundle } = await inWorker<Reading>(
    'spreadsheet',
    { bytes, options },
    { memoryMb: READER_MEMORY_MB },
  ).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new HttpError(413, 'refusal.import-unpacks') : error;
  });
  const plan = (db: Reader): ReturnType<typeof planImport> =>
    planImport(db, actor, bundle, overwrite, translators[options.language]);
  if (preview) {
    const { activities } = await plan(store);
    return {
      layout,
      activities: activities.map((one) => ({ ...one, id: one.outcome === 'create' ? null : one.id })),
      skipped: bundle.skipped,
      unread: bundle.unread,
    };
  }
  if (layout.unnamed) throw new HttpError(400, 'refusal.import-no-name');
  return store.transaction(async (tx) => {
    const { activities, changes } = await plan(tx);
    if (changes.length > 0)
      await recordAct(tx, actor, { action: 'register.import', changes, detail: { sha256: sha256(bytes) } });
    return { layout, activities, skipped: bundle.skipped, unread: bundle.unread };
  });
}
