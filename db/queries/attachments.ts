import { eq } from 'drizzle-orm';
import { inserter } from '../row-writer';
import { attachmentFiles } from '../schema/operation';
import type { Reader, Transaction } from '../store';

export const insertAttachmentFiles = inserter(attachmentFiles);

export async function selectAttachmentFile(db: Reader, id: string): Promise<Buffer | undefined> {
  const [row] = await db.orm.select().from(attachmentFiles).where(eq(attachmentFiles.id, id));
  return row?.bytes;
}

export async function deleteAttachmentFile(tx: Transaction, id: string): Promise<void> {
  await tx.orm.delete(attachmentFiles).where(eq(attachmentFiles.id, id));
}
