import { z } from 'zod';
import { pageSchema } from '@/lib/base/page';
import { erase, erasedSchema, erasureSchema } from '@/lib/erasure/erase';
import { retentionSchema, setRetention } from '@/lib/erasure/retention';
import { findText, matchesSchema, searchSchema } from '@/lib/erasure/search';
import { consistencySchema, inclusionSchema, proveConsistency, proveInclusion } from '@/lib/evidence/proofs';
import { trailQuerySchema } from '@/lib/evidence/trail';
import { checkpointSchema, latestCheckpoint } from '@/lib/export/signing/checkpoint';
import { tellTrail, toldEntrySchema } from '@/lib/operation/told-trail';
import { endpoint } from './endpoint';

const permission = 'log:read';
const size = z.coerce.number().int().min(1);

export const LOG = [
  endpoint('GET /log/acts', permission, 'The audit trail, newest first', {
    query: trailQuerySchema,
    answer: pageSchema(toldEntrySchema),
    handle: ({ store, query, t }) => tellTrail(store, query, t),
  }),
  endpoint('GET /log/checkpoint', 'log:prove', 'A signed checkpoint of the log as it is now', {
    answer: checkpointSchema,
    handle: ({ store }) => latestCheckpoint(store),
  }),
  endpoint('GET /log/inclusion', 'log:prove', 'Prove that an entry, such as a receipt’s `index`, is in the log', {
    query: z.object({ index: z.coerce.number().int().min(0), size: size.optional() }),
    answer: inclusionSchema.extend({ root: z.string() }),
    handle: ({ store, query }) => proveInclusion(store, query.index, query.size),
  }),
  endpoint('GET /log/consistency', 'log:prove', 'Prove that the log at one size extends it at an earlier one', {
    query: z.object({ first: size, second: size.optional() }),
    answer: consistencySchema,
    handle: ({ store, query }) => proveConsistency(store, query.first, query.second),
  }),
  endpoint('POST /erasures/search', 'events:erase', 'Find a text. A POST keeps it out of access logs.', {
    body: searchSchema,
    answer: matchesSchema,
    handle: ({ store, body, t }) => findText(store, body.text, t),
  }),
  endpoint('POST /erasures', 'events:erase', 'Erase events and a text, with a reason', {
    body: erasureSchema,
    answer: erasedSchema,
    handle: ({ store, principal, body }) => erase(store, principal, body),
  }),
  endpoint('PUT /erasures/retention', 'events:erase', 'Erase events once they are old', {
    body: retentionSchema,
    answer: retentionSchema,
    handle: ({ store, principal, body }) => setRetention(store, principal, body),
  }),
];
