import { z } from 'zod';
import { found } from '@/lib/base/refusal';
import { signingCertificate } from '@/lib/export/certificate';
import { downloadExport, exportSchema, getExport, listExports, requestExport } from '@/lib/export/exports';
import { exportRequestSchema } from '@/lib/export/request';
import { endpoint, fileResponse, listing } from './endpoint';

const permission = 'exports:read';

export const EXPORTS = [
  listing({
    route: 'GET /exports',
    summary: 'Exports, newest first',
    permission,
    item: exportSchema,
    all: ({ store }) => listExports(store),
  }),
  endpoint({
    route: 'POST /exports',
    summary: 'Ask for an export',
    permission: 'exports:make',
    body: exportRequestSchema,
    answer: exportSchema,
    status: 201,
    handle: ({ store, principal, body }) => requestExport(store, principal, body),
  }),
  endpoint({
    route: 'GET /exports/{id}',
    summary: 'One export and its status',
    permission,
    answer: exportSchema,
    handle: ({ store, id }) => getExport(store, id),
  }),
  endpoint({
    route: 'GET /exports/{id}/file',
    summary: 'The file, the same bytes for ever',
    permission,
    answer: 'application/octet-stream',
    async handle({ store, principal, id }) {
      const { bytes, type, name } = await downloadExport(store, principal, id);
      return fileResponse(bytes, type, name);
    },
  }),
  endpoint({
    route: 'GET /signing-certificate',
    summary: 'The certificate that PDFs are signed with',
    permission,
    answer: z.object({ fingerprint: z.string(), pem: z.string() }),
    handle: async ({ store }) => found(await signingCertificate(store), 'notFound.certificate'),
  }),
];
