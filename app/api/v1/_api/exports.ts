import { z } from 'zod';
import { downloadExport, exportSchema, getExport, listExports, requestExport } from '@/lib/export/exports';
import { downloadShared, linkSchema, listLinks, newLinkSchema, shareExport, withdrawLink } from '@/lib/export/links';
import { exportRequestSchema } from '@/lib/export/request';
import { certificateSchema } from '@/lib/export/signing/certificate';
import { keyFileSchema } from '@/lib/export/signing/key-file';
import {
  authoritySchema,
  listCertificates,
  rotateKey,
  setAuthority,
  signingKey,
} from '@/lib/export/signing/signing-key';
import { reportOf, reportSchema } from '@/lib/export/verifying/report';
import { verifyHere } from '@/lib/export/verifying/verify-installation';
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
    answer: certificateSchema,
    handle: async ({ store }) => (await signingKey(store)).certificate,
  }),
  listing({
    route: 'GET /signing-certificates',
    summary: 'Every certificate ever used, newest first',
    permission,
    item: certificateSchema,
    all: ({ store }) => listCertificates(store),
  }),
  endpoint({
    route: 'POST /signing-certificates',
    summary: 'Sign with another key from now on. With no file, a new one is made.',
    permission: 'connectors:manage',
    body: keyFileSchema,
    answer: certificateSchema,
    status: 201,
    handle: ({ store, principal, body }) => rotateKey(store, principal, body),
  }),
  endpoint({
    route: 'PUT /time-stamp-authority',
    summary: 'Set or clear the RFC 3161 authority',
    permission: 'connectors:manage',
    body: authoritySchema,
    answer: authoritySchema,
    handle: ({ store, principal, body }) => setAuthority(store, principal, body),
  }),
  endpoint({
    route: 'POST /verifications',
    summary: 'Check a PDF, an audit pack or a checkpoint',
    permission,
    body: z.strictObject({ content: z.base64(), trust: z.string().nullish() }),
    bodyLimitMib: 150,
    answer: reportSchema,
    handle: async ({ store, t, body }) =>
      reportOf(await verifyHere(store, Buffer.from(body.content, 'base64'), body.trust), t),
  }),
  listing({
    route: 'GET /download-links',
    summary: 'Links for people without an account',
    permission: 'exports:share',
    item: linkSchema,
    all: ({ store }) => listLinks(store),
  }),
  endpoint({
    route: 'POST /download-links',
    summary: 'Make a link to one export, which expires',
    permission: 'exports:share',
    body: newLinkSchema,
    answer: linkSchema.extend({ link: z.string().describe('A path, shown this once') }),
    status: 201,
    handle: ({ store, principal, body }) => shareExport(store, principal, body),
  }),
  endpoint({
    route: 'DELETE /download-links/{id}',
    summary: 'Withdraw a link',
    permission: 'exports:share',
    answer: linkSchema,
    handle: ({ store, principal, id }) => withdrawLink(store, principal, id),
  }),
  endpoint({
    route: 'GET /shared/{id}',
    summary: 'The file behind a download link',
    permission: 'public',
    answer: 'application/octet-stream',
    async handle({ store, id }) {
      const { bytes, type, name } = await downloadShared(store, id);
      return fileResponse(bytes, type, name);
    },
  }),
];
