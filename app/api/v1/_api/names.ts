import { z } from 'zod';
import { found, HttpError } from '@/lib/base/http-error';
import { pageQuerySchema, pageSchema } from '@/lib/base/page';
import {
  addNamingRule,
  listedNamingRuleSchema,
  listNamingRules,
  namingRuleSchema,
  removeNamingRule,
} from '@/lib/ingest/naming-rules';
import { getDataset } from '@/lib/lineage/graph/neighbours';
import {
  describeJoins,
  joinSchema,
  joinSpellings,
  listedJoinSchema,
  nearMissSchema,
  undoJoin,
} from '@/lib/lineage/joins';
import { listLikelySeries, listNearMisses } from '@/lib/lineage/near-misses';
import { findJobId } from '@/lib/lineage/runs';
import { listSpellings } from '@/lib/lineage/spellings';
import { hides } from '@/lib/lineage/visibility';
import { nameSchema } from '@/lib/openlineage/naming';
import { getJobs } from '@/lib/register/assignment/jobs';
import { endpoint, listing, reinterpretedSchema } from './endpoint';

const permission = 'lineage:read';
const edit = 'lineage:edit';

export const NAMES = [
  listing({
    route: 'GET /lineage/near-misses',
    summary: 'Probably two spellings of one thing',
    permission,
    item: nearMissSchema,
    all: ({ store }) => listNearMisses(store),
  }),
  listing({
    route: 'GET /lineage/joins',
    summary: 'Spellings that a person joined',
    permission,
    item: listedJoinSchema,
    all: ({ store }) => describeJoins(store),
  }),
  endpoint({
    route: 'POST /lineage/joins',
    summary: 'Join two datasets, or with no names two namespaces',
    permission: edit,
    body: joinSchema,
    answer: listedJoinSchema,
    status: 201,
    handle({ store, principal, body }) {
      if ([body.from, body.to].some(({ namespace }) => hides(principal, namespace)))
        throw new HttpError(403, 'refusal.veiled');
      return joinSpellings(store, principal, body);
    },
  }),
  endpoint({
    route: 'DELETE /lineage/joins/{id}',
    summary: 'Undo a join',
    permission: edit,
    answer: listedJoinSchema,
    handle: ({ store, principal, id }) => undoJoin(store, principal, id),
  }),
  listing({
    route: 'GET /lineage/likely-series',
    summary: 'Names that differ only in a number or an id',
    permission,
    item: namingRuleSchema.omit({ effect: true }).extend({ names: z.int(), example: z.string() }),
    all: async ({ store, principal }) =>
      (await listLikelySeries(store)).filter(({ namespace }) => !hides(principal, namespace)),
  }),
  listing({
    route: 'GET /lineage/naming-rules',
    summary: 'People’s exceptions to how names fold, oldest first',
    permission,
    item: listedNamingRuleSchema,
    all: async ({ store, principal }) =>
      (await listNamingRules(store)).filter(({ namespace }) => !hides(principal, namespace)),
  }),
  endpoint({
    route: 'POST /lineage/naming-rules',
    summary: 'Keep names apart, or fold them into one, for past and future events',
    permission: edit,
    body: namingRuleSchema,
    answer: reinterpretedSchema,
    status: 201,
    handle({ store, principal, body }) {
      const reaches =
        principal.hiddenNamespaces?.length && (body.namespace.includes('*') || hides(principal, body.namespace));
      if (reaches) throw new HttpError(403, 'refusal.veiled');
      return addNamingRule(store, principal, body);
    },
  }),
  endpoint({
    route: 'DELETE /lineage/naming-rules/{id}',
    summary: 'Remove an exception',
    permission: edit,
    answer: reinterpretedSchema,
    handle: ({ store, principal, id }) => removeNamingRule(store, principal, id),
  }),
  endpoint({
    route: 'GET /datasets/{id}/spellings',
    summary: 'Every name that it was sent under',
    permission,
    query: pageQuerySchema,
    answer: pageSchema(nameSchema),
    handle: async ({ store, principal, id, query }) =>
      listSpellings(store, 'dataset', (await getDataset(store, principal, id)).id, query),
  }),
  endpoint({
    route: 'GET /jobs/{id}/spellings',
    summary: 'Every other name that it was sent under',
    permission,
    query: pageQuerySchema,
    answer: pageSchema(nameSchema),
    async handle({ store, id, query }) {
      const job = found((await getJobs(store, [await findJobId(store, id)]))[0], 'notFound.page');
      return listSpellings(store, 'job', job.id, query);
    },
  }),
];
