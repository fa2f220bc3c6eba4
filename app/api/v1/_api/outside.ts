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
import {
  applyDeclarations,
  confirmFlow,
  declaredFlowSchema,
  declareFlow,
  listFlows,
  planDeclarations,
  planSchema,
  withdrawFlow,
} from '@/lib/connectors/declared/apply';
import { declarationsSchema, flowSchema } from '@/lib/connectors/declared/schema';
import { relayStatus, relayStatusSchema } from '@/lib/connectors/relay/status';
import { getEvent } from '@/lib/evidence/read-events';
import { endpoint, listing } from './endpoint';

const declare = { permission: 'lineage:edit', answer: planSchema } as const;
const manage = { permission: 'connectors:manage', answer: connectorSchema } as const;

export const OUTSIDE = [
  endpoint({
    route: 'POST /sources',
    summary: 'Make a key that can only send events',
    permission: 'sources:connect',
    body: newKeySchema.pick({ name: true, environment: true }),
    answer: keySchema.extend({ key: z.string() }),
    status: 201,
    handle: ({ store, principal, body }) =>
      createKey(store, principal, { ...body, role: 'emitter', namespaces: principal.namespaces }),
  }),
  endpoint({
    route: 'POST /declarations/plan',
    summary: 'What applying would add, change and remove',
    ...declare,
    body: declarationsSchema,
    handle: ({ store, body }) => planDeclarations(store, body),
  }),
  endpoint({
    route: 'POST /declarations/apply',
    summary: 'Make a scope’s declarations match these',
    ...declare,
    query: z.object({ confirm: z.stringbool().default(false) }),
    body: declarationsSchema,
    handle: ({ store, principal, query, body }) => applyDeclarations(store, principal, body, query.confirm),
  }),
  listing({
    route: 'GET /declarations/flows',
    summary: 'Declared flows',
    permission: 'lineage:edit',
    item: declaredFlowSchema,
    all: ({ store }) => listFlows(store),
  }),
  endpoint({
    route: 'POST /declarations/flows',
    summary: 'Declare one flow, or replace the one of its name',
    ...declare,
    body: flowSchema,
    handle: ({ store, principal, body }) => declareFlow(store, principal, body),
  }),
  endpoint({
    route: 'POST /declarations/flows/{id}/confirm',
    summary: 'State that it still holds',
    ...declare,
    handle: ({ store, principal, id }) => confirmFlow(store, principal, id),
  }),
  endpoint({
    route: 'DELETE /declarations/flows/{id}',
    summary: 'Withdraw it',
    ...declare,
    handle: ({ store, principal, id }) => withdrawFlow(store, principal, id),
  }),
  listing({
    route: 'GET /connectors',
    summary: 'Connectors, with their last success and error',
    permission: 'sources:read',
    item: connectorSchema,
    all: ({ store }) => listConnectors(store),
  }),
  endpoint({
    route: 'POST /connectors',
    summary: 'Add a connector',
    ...manage,
    body: connectorInputSchema,
    status: 201,
    handle: ({ store, principal, body }) => saveConnector(store, principal, null, body),
  }),
  endpoint({
    route: 'PUT /connectors/{id}',
    summary: 'Change it, and run it now',
    ...manage,
    body: connectorInputSchema,
    handle: ({ store, principal, id, body }) => saveConnector(store, principal, id, body),
  }),
  endpoint({
    route: 'DELETE /connectors/{id}',
    summary: 'Remove it',
    ...manage,
    handle: ({ store, principal, id }) => removeConnector(store, principal, id),
  }),
  endpoint({
    route: 'POST /connectors/{id}/test',
    summary: 'Try the connection',
    ...manage,
    answer: z.object({ works: z.literal(true) }),
    handle: ({ store, id }) => testConnector(store, id),
  }),
  endpoint({
    route: 'POST /connectors/{id}/replay',
    summary: 'Relay events again: those at these log indexes, or all',
    ...manage,
    body: z.strictObject({ indexes: z.array(z.int().min(0)).min(1).optional() }),
    handle: ({ store, principal, id, body }) => replay(store, principal, id, body.indexes),
  }),
  listing({
    route: 'GET /events/{id}/relays',
    summary: 'What became of an event at each target',
    permission: 'lineage:read',
    item: relayStatusSchema,
    all: async ({ store, id, t }) => relayStatus(store, [await getEvent(store, id)], t),
  }),
];
