import { z } from 'zod';
import type { Store } from '@/db/store';
import { idsOf } from '@/lib/base/collections';
import { randomId, sha256 } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import { inWorker } from '@/lib/base/worker';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { translators } from '@/lib/language/translate';
import { storable } from '@/lib/openlineage/text';
import { entityValuesSchema } from '../catalogues/entity';
import { choicesSchema } from './choices';
import { importDocuments } from './documents';
import { IMPORT_LIMITS, layoutSchema, type Reading, type ReadingOptions, readingOptionsSchema } from './layout';
import { type Planned, plannedSchema } from './plan-activity';
import { planImport } from './plan-import';
import { alikeSchema } from './plan-terms';

const READER_MEMORY_MB = 1024;

export const importOptionsSchema = readingOptionsSchema.extend({
  ...choicesSchema.shape,
  preview: z.boolean().default(false).describe('Say what would happen, and change nothing'),
  fileName: z.string().max(300).optional().describe('For the list of imports'),
});
export type ImportOptions = z.infer<typeof importOptionsSchema>;

export const importResultSchema = z.object({
  id: z.string().nullable().describe('Null for a preview, and where nothing changed'),
  saves: z.boolean().describe('There is something to save'),
  layout: layoutSchema,
  activities: z.array(plannedSchema),
  absent: z
    .array(z.object({ id: z.string(), name: z.string() }))
    .describe('In an earlier version of the file, and not in this one. They stay.'),
  alike: z.array(alikeSchema).describe('Terms that may mean the same'),
  organisation: entityValuesSchema.nullable().describe('The main legal entity with what the file adds to it'),
  remarks: z.array(z.string()).describe('The text around the table, which is kept with the import'),
  skipped: z.array(z.object({ place: z.string(), cause: z.string() })),
  unread: z
    .array(z.object({ place: z.string(), text: z.string() }))
    .describe('Cells that were not understood, and are kept as notes'),
});
export type ImportResult = z.infer<typeof importResultSchema>;

/** Off the request thread, and under a cap on memory. */
function readFile(bytes: Buffer, options: ReadingOptions): Promise<Reading> {
  const limit = IMPORT_LIMITS.fileMib;
  if (bytes.length > limit * 2 ** 20) throw new HttpError(413, 'refusal.body-too-large', { limit });
  return inWorker<Reading>('spreadsheet', { bytes, options }, { memoryMb: READER_MEMORY_MB }).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new HttpError(413, 'refusal.import-unpacks') : error;
    },
  );
}

/** Makes or updates drafts from a spreadsheet, or from one of our own exports. */
export async function importRegister(
  store: Store,
  actor: Actor,
  bytes: Buffer,
  options: ImportOptions,
): Promise<ImportResult> {
  const { layout, bundle } = await readFile(bytes, options);
  const t = translators[options.language];
  const { skipped, unread } = bundle;
  const remarks = bundle.remarks.map(storable);
  const read = { layout, remarks, skipped, unread };
  if (options.preview) {
    const { changes, ...plan } = await planImport(store, actor, bundle, options, t);
    const activities = plan.activities.map((one) => ({ ...one, id: one.outcome === 'create' ? null : one.id }));
    return { id: null, saves: changes.length > 0, ...read, ...plan, activities };
  }
  if (layout.unnamed) throw new HttpError(400, 'refusal.import-no-name');
  return store.transaction(async (tx) => {
    const { changes, ...plan } = await planImport(tx, actor, bundle, options, t);
    if (changes.length === 0) return { id: null, saves: false, ...read, ...plan };
    const id = randomId();
    const idsWith = (outcome: Planned['outcome']): string[] =>
      idsOf(plan.activities.filter((one) => one.outcome === outcome && !one.leftOut));
    const fileName = options.fileName ? storable(options.fileName) : null;
    const summary = { fileName, createdIds: idsWith('create'), updatedIds: idsWith('update'), remarks, undone: false };
    await recordAct(tx, actor, {
      action: 'register.import',
      changes: [importDocuments.change(id, summary), ...changes],
      detail: { sha256: sha256(bytes), name: fileName ?? undefined },
    });
    return { id, saves: true, ...read, ...plan };
  });
}
