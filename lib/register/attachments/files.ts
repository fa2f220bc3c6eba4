import { z } from 'zod';
import { deleteAttachmentFile, insertAttachmentFiles, selectAttachmentFile } from '@/db/queries/attachments';
import { writeValue } from '@/db/queries/installation';
import type { Reader, Store } from '@/db/store';
import { authorize, type Principal } from '@/lib/auth/permissions';
import { byId } from '@/lib/base/collections';
import { randomId, sha256 } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { DAY_MS, isoDate } from '@/lib/base/time';
import { recordAct } from '@/lib/evidence/audit-events';
import { mayDraft } from '../activities/edit';
import { openActivity } from '../activities/load-register';
import { coverageIn } from '../assessments/impact';
import { loadCatalogue } from '../catalogues/context';
import { activityDocuments } from '../record/documents';
import { needed, TEXT } from '../record/fields';
import {
  ATTACHMENT_LIMIT_MIB,
  type Attachment,
  attachmentDocuments,
  type attachmentSchema,
  loadAttachments,
  TOPICS,
  TOPICS_OF,
} from './attachment';

export const newAttachmentSchema = z.strictObject({
  activityId: z.string().nullish(),
  recipientId: z.string().nullish().describe('In place of `activityId`'),
  topic: z.enum(TOPICS),
  fileName: z
    .string()
    .max(200)
    .pipe(needed(TEXT).schema as z.ZodType<string, string>),
  content: z.base64().describe(`Up to ${ATTACHMENT_LIMIT_MIB} MiB`),
  datedOn: z.iso.date().nullish().describe('The document’s own date. An impact assessment needs one.'),
});
type Listed = z.infer<typeof attachmentSchema>;

const described = ({ covers, ...attachment }: Attachment): Listed => attachment;

/** Each file with the activities that it belongs to: an activity that another has taken in leaves its files to that one. */
async function withOwners(db: Reader, asOf?: number): Promise<{ file: Listed; activityIds: string[] }[]> {
  const catalogue = await loadCatalogue(db, asOf);
  const files = [];
  for (const one of await loadAttachments(db, asOf)) {
    const activityIds: string[] = [];
    for (let id = one.activityId; id !== null && !activityIds.includes(id); ) {
      activityIds.push(id);
      const { mergedInto, mergingInto } = (await activityDocuments.get(db, id, asOf))?.body ?? {};
      id = mergedInto ?? mergingInto ?? null;
    }
    files.push({
      activityIds,
      file: { ...described(one), recipientId: one.recipientId && catalogue.resolve('recipient', one.recipientId) },
    });
  }
  return files;
}

export async function listAttachments(
  db: Reader,
  { activityId, recipientId }: { activityId?: string; recipientId?: string },
  asOf?: number,
): Promise<Listed[]> {
  return (await withOwners(db, asOf))
    .filter(
      ({ file, activityIds }) =>
        (!activityId || activityIds.includes(activityId)) && (!recipientId || file.recipientId === recipientId),
    )
    .map(({ file }) => file);
}

/** The files of an activity and of these recipients. */
export async function fileFinder(
  db: Reader,
  asOf?: number,
): Promise<(activityId: string, recipientIds: string[]) => Listed[]> {
  const files = await withOwners(db, asOf);
  return (activityId, recipientIds) =>
    files.flatMap(({ file, activityIds }) =>
      activityIds.includes(activityId) || recipientIds.includes(file.recipientId ?? '') ? file : [],
    );
}

const getAttachment = async (db: Reader, id: string): Promise<Attachment> =>
  found(byId(await loadAttachments(db)).get(id), 'notFound.attachment');

/** An owner may attach to their own activity, but nothing that closes a finding. */
async function authorizeChange(
  db: Reader,
  principal: Principal,
  { activityId, topic }: Pick<Attachment, 'activityId' | 'topic'>,
): Promise<void> {
  if (!activityId || topic === 'assessment') authorize(principal, 'register:manage');
  else if (!mayDraft(principal, (await activityDocuments.get(db, activityId))?.body.record ?? { ownerId: null }))
    throw new HttpError(403, 'refusal.not-owner');
}

export function bytesIn(content: string): Buffer {
  const bytes = Buffer.from(content, 'base64');
  if (bytes.length > ATTACHMENT_LIMIT_MIB * 2 ** 20)
    throw new HttpError(413, 'refusal.body-too-large', { limit: ATTACHMENT_LIMIT_MIB });
  if (bytes.length === 0) throw new HttpError(400, 'refusal.attachment-empty');
  return bytes;
}

export function attach(
  store: Store,
  principal: Principal,
  { content, ...asked }: z.infer<typeof newAttachmentSchema>,
): Promise<Listed> {
  const { activityId = null, recipientId = null, datedOn = null, topic, fileName } = asked;
  const bytes = bytesIn(content);
  const allowed: readonly string[] = TOPICS_OF[activityId ? 'activity' : 'recipient'];
  if (!activityId === !recipientId) throw new HttpError(400, 'refusal.attachment-owner');
  if (!allowed.includes(topic))
    throw new HttpError(400, 'refusal.choice', { field: 'topic', value: topic, allowed: allowed.join(', ') });
  // It may be tomorrow already where the sender is.
  if (topic === 'assessment' && (!datedOn || datedOn > isoDate(Date.now() + DAY_MS)))
    throw new HttpError(400, 'refusal.attachment-date');
  return store.transaction(async (tx) => {
    await authorizeChange(tx, principal, { activityId, topic });
    const view = activityId ? await openActivity(tx, activityId) : null;
    const recipient = recipientId
      ? found((await loadCatalogue(tx)).find('recipient', recipientId), 'notFound.entry')
      : null;
    const covers = view && topic === 'assessment' ? coverageIn(view) : null;
    const id = randomId();
    const body = {
      activityId,
      recipientId: recipient?.id ?? null,
      topic,
      fileName,
      size: bytes.length,
      sha256: sha256(bytes),
      datedOn,
      covers,
    };
    await insertAttachmentFiles(tx, [{ id, bytes }]);
    await recordAct(tx, principal, {
      action: 'attachment.add',
      changes: [attachmentDocuments.change(id, body)],
      detail: { name: fileName },
    });
    return described(await getAttachment(tx, id));
  });
}

/** The file is deleted. Its name and its hash stay in the log. */
export function detach(store: Store, principal: Principal, id: string): Promise<Listed> {
  return store.transaction(async (tx) => {
    const attachment = await getAttachment(tx, id);
    await authorizeChange(tx, principal, attachment);
    await deleteAttachmentFile(tx, id);
    const changes = [attachmentDocuments.change(id, null)];
    const position = await recordAct(tx, principal, {
      action: 'attachment.remove',
      changes,
      detail: { name: attachment.fileName },
    });
    await writeValue(tx, 'scrub', String(position));
    return described(attachment);
  });
}

/** Only the bytes whose hash is in the log. */
export async function bytesOf(
  db: Reader,
  { id, fileName, sha256: hash }: Pick<Listed, 'id' | 'fileName' | 'sha256'>,
): Promise<Buffer> {
  const bytes = await selectAttachmentFile(db, id);
  if (!bytes || sha256(bytes) !== hash) throw new HttpError(409, 'refusal.attachment-changed', { name: fileName });
  return bytes;
}

export async function readAttachment(db: Reader, id: string): Promise<{ fileName: string; bytes: Buffer }> {
  const attachment = await getAttachment(db, id);
  return { fileName: attachment.fileName, bytes: await bytesOf(db, attachment) };
}
