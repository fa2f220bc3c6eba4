import type { z } from 'zod';
import { insertAttachmentFiles } from '@/db/queries/attachments';
import type { Reader, Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { randomId, sha256 } from '@/lib/base/digest';
import { found } from '@/lib/base/http-error';
import { bytesIn, bytesOf, newAttachmentSchema } from '@/lib/register/attachments/files';
import { storedCase } from './read';
import { changeCase } from './write';

export const caseFileSchema = newAttachmentSchema.pick({ fileName: true, content: true });

export function attachToCase(
  store: Store,
  principal: Principal,
  id: string,
  { fileName, content }: z.infer<typeof caseFileSchema>,
): Promise<void> {
  const bytes = bytesIn(content);
  return changeCase(store, principal, id, 'case.attach', async (held, tx) => {
    const file = { id: randomId(), fileName, size: bytes.length, sha256: sha256(bytes) };
    await insertAttachmentFiles(tx, [{ id: file.id, bytes }]);
    return { ...held, files: [...held.files, file] };
  });
}

/** Files count from 1. */
export async function readCaseFile(
  db: Reader,
  principal: Principal,
  id: string,
  number: number,
): Promise<{ fileName: string; bytes: Buffer }> {
  const { files, forgotten } = await storedCase(db, principal, id);
  const file = found(forgotten ? undefined : files[number - 1], 'notFound.attachment');
  return { fileName: file.fileName, bytes: await bytesOf(db, file) };
}
