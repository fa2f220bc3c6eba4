import { z } from 'zod';
import { noticeSchema } from '@/lib/base/notice';
import {
  listRepositories,
  removeRepository,
  repositoryInputSchema,
  repositorySchema,
  saveRepository,
} from '@/lib/connectors/git/repositories';
import {
  listTrustedKeys,
  revokeTrust,
  trustedKeyInputSchema,
  trustedKeySchema,
  trustKeys,
} from '@/lib/connectors/git/trusted-keys';
import {
  addChannel,
  channelInputSchema,
  channelSchema,
  listChannels,
  removeChannel,
} from '@/lib/notifications/channels';
import { deliverySchema, listDeliveries, retryDelivery, testChannel } from '@/lib/notifications/deliveries';
import { mailServerInputSchema, mailServerSchema, saveMailServer } from '@/lib/notifications/mail-server';
import { endpoint, listing } from './endpoint';

const permission = 'connectors:manage';

export const CONNECTORS = [
  listing('GET /repositories', permission, 'Git repositories that commits are checked against', {
    item: repositorySchema,
    all: ({ store }) => listRepositories(store),
  }),
  endpoint('POST /repositories', permission, 'Register a repository', {
    answer: repositorySchema.extend(noticeSchema.shape),
    body: repositoryInputSchema,
    status: 201,
    handle: ({ store, principal, body, t }) => saveRepository(store, principal, null, body, t),
  }),
  endpoint('PUT /repositories/{id}', permission, 'Change it, and try unchecked commits again', {
    answer: repositorySchema.extend(noticeSchema.shape),
    body: repositoryInputSchema,
    handle: ({ store, principal, id, body, t }) => saveRepository(store, principal, id, body, t),
  }),
  endpoint('DELETE /repositories/{id}', permission, 'Remove it. Its verdicts stay.', {
    answer: repositorySchema,
    handle: ({ store, principal, id }) => removeRepository(store, principal, id),
  }),
  listing('GET /trusted-keys', permission, 'Keys that may sign commits', {
    item: trustedKeySchema,
    all: ({ store }) => listTrustedKeys(store),
  }),
  endpoint('POST /trusted-keys', permission, 'Trust each OpenPGP or SSH key in a file; the answer is the first', {
    body: trustedKeyInputSchema,
    answer: trustedKeySchema.extend(noticeSchema.shape),
    status: 201,
    handle: ({ store, principal, body, t }) => trustKeys(store, principal, body, t),
  }),
  endpoint('DELETE /trusted-keys/{id}', permission, 'Revoke it, for past commits too', {
    answer: trustedKeySchema,
    handle: ({ store, principal, id }) => revokeTrust(store, principal, id),
  }),
  listing('GET /channels', permission, 'Who is told of findings', {
    item: channelSchema,
    all: ({ store }) => listChannels(store),
  }),
  endpoint('POST /channels', permission, 'Add a webhook or an email channel', {
    body: channelInputSchema,
    answer: channelSchema.extend({ key: z.string().nullable().describe('The signing secret, shown this once') }),
    status: 201,
    handle: ({ store, principal, body }) => addChannel(store, principal, body),
  }),
  endpoint('DELETE /channels/{id}', permission, 'Remove a channel', {
    answer: channelSchema,
    handle: ({ store, principal, id }) => removeChannel(store, principal, id),
  }),
  endpoint('POST /channels/{id}/test', permission, 'Queue a test message', {
    answer: deliverySchema,
    status: 202,
    handle: ({ store, id }) => testChannel(store, id),
  }),
  endpoint('PUT /mail-server', permission, 'Set the SMTP server', {
    body: mailServerInputSchema,
    answer: mailServerSchema,
    handle: ({ store, principal, body }) => saveMailServer(store, principal, body),
  }),
  listing('GET /deliveries', permission, 'The latest thousand deliveries', {
    item: deliverySchema,
    all: ({ store }) => listDeliveries(store),
  }),
  endpoint('POST /deliveries/{id}/retry', permission, 'Send it again now', {
    answer: deliverySchema,
    status: 202,
    handle: ({ store, id }) => retryDelivery(store, id),
  }),
];
