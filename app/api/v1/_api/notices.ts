import {
  listNotices,
  noticeSchema,
  publicationSchema,
  publishNotice,
  withdrawNotice,
} from '@/lib/register/notices/notices';
import { endpoint, listing } from './endpoint';

export const NOTICES = [
  listing('GET /notices', 'register:read', 'The privacy notice for each group of people', {
    item: noticeSchema,
    all: ({ store, t }) => listNotices(store, t),
  }),
  endpoint('POST /notices', 'register:manage', 'Mark today’s text as published', {
    body: publicationSchema,
    answer: noticeSchema,
    status: 201,
    handle: ({ store, principal, body, t }) => publishNotice(store, principal, body, t),
  }),
  endpoint('DELETE /notices/{id}', 'register:manage', 'Mark it as no longer published', {
    answer: noticeSchema,
    handle: ({ store, principal, id, t }) => withdrawNotice(store, principal, id, t),
  }),
];
