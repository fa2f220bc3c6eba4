import { z } from 'zod';
import { ATTACHMENT_LIMIT_MIB, attachmentSchema } from '@/lib/register/attachments/attachment';
import { attach, detach, listAttachments, newAttachmentSchema, readAttachment } from '@/lib/register/attachments/files';
import { endpoint, fileResponse, listing } from './endpoint';

const BYTES = 'application/octet-stream';

export const ATTACHMENTS = [
  listing('GET /attachments', 'register:read', 'The files of activities and recipients', {
    item: attachmentSchema,
    filter: { activityId: z.string().optional(), recipientId: z.string().optional() },
    all: ({ store, query }) => listAttachments(store, query),
  }),
  endpoint('POST /attachments', 'register:draft', 'Attach a file. Its hash goes into the log.', {
    body: newAttachmentSchema,
    bodyLimitMib: ATTACHMENT_LIMIT_MIB * 1.5,
    answer: attachmentSchema,
    status: 201,
    handle: ({ store, principal, body }) => attach(store, principal, body),
  }),
  endpoint('GET /attachments/{id}/file', 'register:read', 'The file, as a download', {
    answer: BYTES,
    async handle({ store, id }) {
      const { bytes, fileName } = await readAttachment(store, id);
      return fileResponse(bytes, BYTES, fileName);
    },
  }),
  endpoint('DELETE /attachments/{id}', 'register:draft', 'Delete the file', {
    answer: attachmentSchema,
    handle: ({ store, principal, id }) => detach(store, principal, id),
  }),
];
