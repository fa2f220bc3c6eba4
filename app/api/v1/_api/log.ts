import { z } from 'zod';
import { pageSchema } from '@/lib/base/page';
import { consistencySchema, inclusionSchema, proveConsistency, proveInclusion } from '@/lib/evidence/proofs';
import { listTrail, trailEntrySchema, trailQuerySchema } from '@/lib/evidence/trail';
import { checkpointSchema, latestCheckpoint } from '@/lib/export/signing/checkpoint';
import { erasedSchema, eraseEvents, erasureSchema, findEvents, matchesSchema, searchSchema } from '@/lib/ingest/erase';
import { retentionSchema, setRetention } from '@/lib/ingest/retention';
import { endpoint } from './endpoint';

const permission = 'log:read';
const size = z.coerce.number().int().min(1);

export const LOG = [
  endpoint({
    route: 'GET /log/acts',
    summary: 'The audit trail, newest first',
    permission,
    query: trailQuerySchema,
    answer: pageSchema(trailEntrySchema),
    handle: ({ store, query }) => listTrail(store, query),
  }),
  endpoint({
    route: 'GET /log/checkpoint',
    summary: 'A signed checkpoint of the log as it is now',
    permission: 'log:prove',
    answer: checkpointSchema,
    handle: ({ store }) => latestCheckpoint(store),
  }),
  endpoint({
    route: 'GET /log/inclusion',
    summary: 'Prove that an entry, such as a receipt’s `index`, is in the log',
    permission: 'log:prove',
    query: z.object({ index: z.coerce.number().int().min(0), size: size.optional() }),
    answer: inclusionSchema.extend({ root: z.string() }),
    handle: ({ store, query }) => proveInclusion(store, query.index, query.size),
  }),
  endpoint({
    route: 'GET /log/consistency',
    summary: 'Prove that the log at one size extends it at an earlier one',
    permission: 'log:prove',
    query: z.object({ first: size, second: size.optional() }),
    answer: consistencySchema,
    handle: ({ store, query }) => proveConsistency(store, query.first, query.second),
  }),
  endpoint({
    route: 'POST /erasures/search',
    summary: 'Find events by text. A POST, so that the text stays out of access logs.',
    permission: 'events:erase',
    body: searchSchema,
    answer: matchesSchema,
    handle: ({ store, body }) => findEvents(store, body.text),
  }),
  endpoint({
    route: 'POST /erasures',
    summary: 'Erase events, with a reason',
    permission: 'events:erase',
    body: erasureSchema,
    answer: erasedSchema,
    handle: ({ store, principal, body }) => eraseEvents(store, principal, body),
  }),
  endpoint({
    route: 'PUT /erasures/retention',
    summary: 'Erase events once they are old',
    permission: 'events:erase',
    body: retentionSchema,
    answer: retentionSchema,
    handle: ({ store, principal, body }) => setRetention(store, principal, body),
  }),
];
