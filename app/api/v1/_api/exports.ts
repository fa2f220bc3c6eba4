import { z } from 'zod';
import {
  authorizeDownload,
  downloadExport,
  exportSchema,
  exportsPage,
  getExport,
  requestExport,
} from '@/lib/export/exports';
import { downloadShared, linkSchema, listLinks, newLinkSchema, shareExport, withdrawLink } from '@/lib/export/links';
import { exportRequestSchema } from '@/lib/export/request';
import { authorityInputSchema, authoritySchema, setAuthority } from '@/lib/export/signing/authority';
import { certificateSchema } from '@/lib/export/signing/certificate';
import { keyFileSchema } from '@/lib/export/signing/key-file';
import { listCertificates, rotateKey, signingKey } from '@/lib/export/signing/signing-key';
import { gather, reportOf, reportSchema } from '@/lib/export/verifying/report';
import { verifyHere } from '@/lib/export/verifying/verify-installation';
import { withdrawExport } from '@/lib/export/withdrawal';
import { endpoint, fileResponse, listing } from './endpoint';

const permission = 'exports:read';

export const EXPORTS = [
  listing('GET /exports', permission, 'Exports, newest first', {
    item: exportSchema,
    page: ({ store, query }) => exportsPage(store, query),
  }),
  endpoint('POST /exports', 'exports:make', 'Ask for an export', {
    body: exportRequestSchema,
    answer: exportSchema,
    status: 201,
    handle: ({ store, principal, body }) => requestExport(store, principal, body),
  }),
  endpoint('GET /exports/{id}', permission, 'One export and its status', {
    answer: exportSchema,
    handle: ({ store, id }) => getExport(store, id),
  }),
  endpoint('GET /exports/{id}/file', permission, 'The file, the same bytes for ever', {
    answer: 'application/octet-stream',
    async handle({ store, principal, id }) {
      authorizeDownload(principal, await getExport(store, id));
      const { bytes, type, name } = await downloadExport(store, principal, id);
      return fileResponse(bytes, type, name);
    },
  }),
  endpoint('DELETE /exports/{id}/file', 'exports:share', 'Withdraw it: delete the file, and end its links', {
    answer: exportSchema,
    handle: ({ store, principal, id }) => withdrawExport(store, principal, id),
  }),
  endpoint('GET /signing-certificate', permission, 'The certificate that exports are signed with', {
    answer: certificateSchema,
    handle: async ({ store }) => (await signingKey(store)).certificate,
  }),
  listing('GET /signing-certificates', permission, 'Every certificate ever used, newest first', {
    item: certificateSchema,
    all: ({ store }) => listCertificates(store),
  }),
  endpoint(
    'POST /signing-certificates',
    'connectors:manage',
    'Sign with another key from now on. With no file, a new one is made.',
    {
      body: keyFileSchema,
      answer: certificateSchema,
      status: 201,
      handle: ({ store, principal, body }) => rotateKey(store, principal, body),
    },
  ),
  endpoint('PUT /time-stamp-authority', 'connectors:manage', 'Set or clear the RFC 3161 authority', {
    body: authorityInputSchema,
    answer: authoritySchema,
    handle: ({ store, principal, body }) => setAuthority(store, principal, body),
  }),
  endpoint('POST /verifications', permission, 'Check that an export or a checkpoint is ours and unchanged', {
    body: z.strictObject({ content: z.base64(), trust: z.string().nullish() }),
    bodyLimitMib: 150,
    answer: reportSchema,
    handle: async ({ store, t, body }) =>
      reportOf(await gather((checks) => verifyHere(store, Buffer.from(body.content, 'base64'), body.trust, checks)), t),
  }),
  listing('GET /download-links', 'exports:share', 'Links for people without an account', {
    item: linkSchema,
    all: ({ store }) => listLinks(store),
  }),
  endpoint('POST /download-links', 'exports:share', 'Make a link to one export, which expires', {
    body: newLinkSchema,
    answer: linkSchema.extend({ link: z.string().describe('A path, shown this once') }),
    status: 201,
    handle: ({ store, principal, body }) => shareExport(store, principal, body),
  }),
  endpoint('DELETE /download-links/{id}', 'exports:share', 'Withdraw a link', {
    answer: linkSchema,
    handle: ({ store, principal, id }) => withdrawLink(store, principal, id),
  }),
  endpoint('GET /shared/{id}', 'public', 'The file behind a download link', {
    answer: 'application/octet-stream',
    async handle({ store, id }) {
      const { bytes, type, name } = await downloadShared(store, id);
      return fileResponse(bytes, type, name);
    },
  }),
];
