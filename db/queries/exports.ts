import { and, desc, eq, isNotNull, not, type SQL } from 'drizzle-orm';
import { contains } from '../dialect';
import { type Rows, type Slice, selectPage } from '../paging';
import { inserter } from '../row-writer';
import { exportFiles, exports } from '../schema/operation';
import type { Reader, Transaction } from '../store';

export type ExportRow = typeof exports.$inferSelect;

export const insertExports = inserter(exports);
export const insertExportFiles = inserter(exportFiles);

export function selectExports(db: Reader, id?: string): Promise<ExportRow[]> {
  return db.orm
    .select()
    .from(exports)
    .where(id === undefined ? undefined : eq(exports.id, id))
    .orderBy(desc(exports.createdAt));
}

function isShown({ visibility }: Reader): SQL | undefined {
  const others = ['case', 'breach-register'].map((name) => not(contains(exports.request, `"document":"${name}"`)));
  return visibility.caseExports ? undefined : and(...others);
}

export function pageOfExports(db: Reader, slice: Slice): Promise<Rows<ExportRow>> {
  return selectPage(db, exports, isShown(db), [desc(exports.createdAt), desc(exports.id)], slice);
}

export async function updateExport(tx: Transaction, id: string, values: Partial<ExportRow>): Promise<void> {
  await tx.orm.update(exports).set(values).where(eq(exports.id, id));
}

export async function selectExportFile(db: Reader, id: string): Promise<Buffer | undefined> {
  const [row] = await db.orm.select().from(exportFiles).where(eq(exportFiles.id, id));
  return row?.bytes;
}

/** The sizes of the log at which the latest exports were made. */
export async function selectExportedSizes(db: Reader, limit: number): Promise<number[]> {
  const rows = await db.orm
    .selectDistinct({ size: exports.logSize })
    .from(exports)
    .where(isNotNull(exports.logSize))
    .orderBy(desc(exports.logSize))
    .limit(limit);
  return rows.flatMap(({ size }) => size ?? []);
}

/** The database refuses it unless the export is marked as withdrawn. */
export async function deleteExportFile(tx: Transaction, id: string): Promise<void> {
  await tx.orm.delete(exportFiles).where(eq(exportFiles.id, id));
}
