import { z } from 'zod';
import { createKey, keySchema, newKeySchema } from '@/lib/auth/keys';
import {
  connectorInputSchema,
  connectorSchema,
  listConnectors,
  removeConnector,
  replay,
  saveConnector,
  testConnector,
} from '@/lib/connectors/connectors';
import { getPublication, publicationSchema, release } from '@/lib/connectors/databricks/release';
import { applyDeclarations, planDeclarations, planSchema } from '@/lib/connectors/declared/apply';
import {
  confirmFlow,
  declaredFlowSchema,
  declareFlow,
  flowRequestSchema,
  listFlows,
  withdrawFlow,
} from '@/lib/connectors/declared/flows';
import { declarationsSchema } from '@/lib/connectors/declared/schema';
import { relayStatus, relayStatusSchema } from '@/lib/connectors/relay/status';
import {
  askToReadAgain,
  discardUnreadRows,
  listUnreadRows,
  unreadCountSchema,
  unreadRowSchema,
} from '@/lib/connectors/unread-rows';
import { getEvent } from '@/lib/evidence/read-events';
import { endpoint, listing } from './endpoint';

const declare = 'lineage:edit';
const manage = 'connectors:manage';

export const OUTSIDE = [
  endpoint('POST /sources', 'sources:connect', 'Make a key that can only send events', {
    body: newKeySchema.pick({ name: true, environment: true }),
    answer: keySchema.extend({ key: z.string() }),
    status: 201,
    handle: ({ store, principal, body }) =>
      createKey(store, principal, { ...body, role: 'emitter', namespaces: principal.namespaces }),
  }),
  endpoint('POST /declarations/plan', declare, 'What applying would add, change and remove', {
    answer: planSchema,
    body: declarationsSchema,
    handle: ({ store, body }) => planDeclarations(store, body),
  }),
  endpoint('POST /declarations/apply', declare, 'Make a scope’s declarations match these', {
    answer: planSchema,
    query: z.object({ confirm: z.stringbool().default(false) }),
    body: declarationsSchema,
    handle: ({ store, principal, query, body }) => applyDeclarations(store, principal, body, query.confirm),
  }),
  listing('GET /declarations/flows', 'lineage:edit', 'Declared flows', {
    item: declaredFlowSchema,
    all: ({ store }) => listFlows(store),
  }),
  endpoint('POST /declarations/flows', declare, 'Declare one flow, or replace the one of its name', {
    answer: planSchema,
    body: flowRequestSchema,
    handle: ({ store, principal, body }) => declareFlow(store, principal, body),
  }),
  endpoint('POST /declarations/flows/{id}/confirm', declare, 'State that it still holds', {
    answer: planSchema,
    handle: ({ store, principal, id }) => confirmFlow(store, principal, id),
  }),
  endpoint('DELETE /declarations/flows/{id}', declare, 'Withdraw it', {
    answer: planSchema,
    handle: ({ store, principal, id }) => withdrawFlow(store, principal, id),
  }),
  listing('GET /connectors', 'sources:read', 'Connectors, with their last success and error', {
    item: connectorSchema,
    all: ({ store }) => listConnectors(store),
  }),
  endpoint('POST /connectors', manage, 'Add a connector', {
    answer: connectorSchema,
    body: connectorInputSchema,
    status: 201,
    handle: ({ store, principal, body }) => saveConnector(store, principal, null, body),
  }),
  endpoint('PUT /connectors/{id}', manage, 'Change it, and run it now', {
    answer: connectorSchema,
    body: connectorInputSchema,
    handle: ({ store, principal, id, body }) => saveConnector(store, principal, id, body),
  }),
  endpoint('DELETE /connectors/{id}', manage, 'Remove it', {
    answer: connectorSchema,
    handle: ({ store, principal, id }) => removeConnector(store, principal, id),
  }),
  endpoint('POST /connectors/{id}/test', manage, 'Try the connection', {
    answer: z.object({ works: z.literal(true) }),
    handle: ({ store, id }) => testConnector(store, id),
  }),
  endpoint('POST /connectors/{id}/replay', manage, 'Relay events again: those at these log indexes, or all', {
    answer: connectorSchema,
    body: z.strictObject({ indexes: z.array(z.int().min(0)).min(1).optional() }),
    handle: ({ store, principal, id, body }) => replay(store, principal, id, body.indexes),
  }),
  endpoint('GET /connectors/{id}/publication', 'sources:read', 'What Unity Catalog gets, or would get', {
    answer: publicationSchema,
    handle: ({ store, id }) => getPublication(store, id),
  }),
  endpoint('POST /connectors/{id}/release', manage, 'Let it publish that list', {
    answer: connectorSchema,
    body: z.strictObject({ fingerprint: z.string() }),
    handle: ({ store, principal, id, body }) => release(store, principal, id, body.fingerprint),
  }),
  listing('GET /unread-rows', 'sources:read', 'Rows and messages that a connector could not read', {
    item: unreadRowSchema,
    filter: { sourceId: z.string().optional() },
    page: ({ store, t, query }) => listUnreadRows(store, t, query),
  }),
  endpoint('POST /sources/{id}/read-again', 'sources:connect', 'Have a connector read its unread rows again', {
    answer: unreadCountSchema,
    status: 202,
    handle: ({ store, principal, id }) => askToReadAgain(store, principal, id),
  }),
  endpoint('POST /sources/{id}/discard-unread', 'sources:connect', 'Give up on a source’s unread rows', {
    answer: unreadCountSchema,
    body: z.strictObject({ reason: z.string().trim().min(1).max(5000) }),
    handle: ({ store, principal, id, body }) => discardUnreadRows(store, principal, id, body.reason),
  }),
  listing('GET /events/{id}/relays', 'lineage:read', 'What became of an event at each target', {
    item: relayStatusSchema,
    all: async ({ store, id, t }) => relayStatus(store, [await getEvent(store, id)], t),
  }),
];
