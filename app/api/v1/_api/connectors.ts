import { z } from 'zod';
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
  trustKey,
} from '@/lib/connectors/git/trusted-keys';
import {
  addChannel,
  channelInputSchema,
  channelSchema,
  listChannels,
  removeChannel,
} from '@/lib/notifications/channels';
import { deliverySchema, listDeliveries, retryDelivery, testChannel } from '@/lib/notifications/deliveries';
import { mailServerInputSchema, mailServerSchema, saveMailServer } from '@/lib/notifications/email';
import { endpoint, listing } from './endpoint';

const permission = 'connectors:manage';
const repository = { permission, answer: repositorySchema } as const;

export const CONNECTORS = [
  listing({
    route: 'GET /repositories',
    summary: 'Git repositories that commits are checked against',
    permission,
    item: repositorySchema,
    all: ({ store }) => listRepositories(store),
  }),
  endpoint({
    route: 'POST /repositories',
    summary: 'Register a repository',
    ...repository,
    body: repositoryInputSchema,
    status: 201,
    handle: ({ store, principal, body }) => saveRepository(store, principal, null, body),
  }),
  endpoint({
    route: 'PUT /repositories/{id}',
    summary: 'Change it, and try unchecked commits again',
    ...repository,
    body: repositoryInputSchema,
    handle: ({ store, principal, id, body }) => saveRepository(store, principal, id, body),
  }),
  endpoint({
    route: 'DELETE /repositories/{id}',
    summary: 'Remove it. Its verdicts stay.',
    ...repository,
    handle: ({ store, principal, id }) => removeRepository(store, principal, id),
  }),
  listing({
    route: 'GET /trusted-keys',
    summary: 'Keys that may sign commits',
    permission,
    item: trustedKeySchema,
    all: ({ store }) => listTrustedKeys(store),
  }),
  endpoint({
    route: 'POST /trusted-keys',
    summary: 'Trust an OpenPGP or SSH key',
    permission,
    body: trustedKeyInputSchema,
    answer: trustedKeySchema,
    status: 201,
    handle: ({ store, principal, body }) => trustKey(store, principal, body),
  }),
  endpoint({
    route: 'DELETE /trusted-keys/{id}',
    summary: 'Revoke it, for past commits too',
    permission,
    answer: trustedKeySchema,
    handle: ({ store, principal, id }) => revokeTrust(store, principal, id),
  }),
  listing({
    route: 'GET /channels',
    summary: 'Who is told of findings',
    permission,
    item: channelSchema,
    all: ({ store }) => listChannels(store),
  }),
  endpoint({
    route: 'POST /channels',
    summary: 'Add a webhook or an email channel',
    permission,
    body: channelInputSchema,
    answer: channelSchema.extend({ key: z.string().nullable().describe('The signing secret, shown this once') }),
    status: 201,
    handle: ({ store, principal, body }) => addChannel(store, principal, body),
  }),
  endpoint({
    route: 'DELETE /channels/{id}',
    summary: 'Remove a channel',
    permission,
    answer: channelSchema,
    handle: ({ store, principal, id }) => removeChannel(store, principal, id),
  }),
  endpoint({
    route: 'POST /channels/{id}/test',
    summary: 'Queue a test message',
    permission,
    answer: deliverySchema,
    status: 202,
    handle: ({ store, id }) => testChannel(store, id),
  }),
  endpoint({
    route: 'PUT /mail-server',
    summary: 'Set the SMTP server',
    permission,
    body: mailServerInputSchema,
    answer: mailServerSchema,
    handle: ({ store, principal, body }) => saveMailServer(store, principal, body),
  }),
  listing({
    route: 'GET /deliveries',
    summary: 'The latest thousand deliveries',
    permission,
    item: deliverySchema,
    all: ({ store }) => listDeliveries(store),
  }),
  endpoint({
    route: 'POST /deliveries/{id}/retry',
    summary: 'Send it again now',
    permission,
    answer: deliverySchema,
    status: 202,
    handle: ({ store, id }) => retryDelivery(store, id),
  }),
];
