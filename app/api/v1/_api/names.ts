import { z } from 'zod';
import { found, HttpError } from '@/lib/base/http-error';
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
import { nameSchema } from '@/lib/openlineage/naming';
import { getJobs } from '@/lib/register/assignment/jobs';
import { endpoint, listing, reinterpretedSchema } from './endpoint';

const permission = 'lineage:read';
const edit = 'lineage:edit';

export const NAMES = [
  listing('GET /lineage/near-misses', permission, 'Probably two spellings of one thing', {
    item: nearMissSchema,
    all: ({ store }) => listNearMisses(store),
  }),
  listing('GET /lineage/joins', permission, 'Spellings that a person joined', {
    item: listedJoinSchema,
    all: ({ store }) => describeJoins(store),
  }),
  endpoint('POST /lineage/joins', edit, 'Join two datasets, or with no names two namespaces', {
    body: joinSchema,
    answer: listedJoinSchema,
    status: 201,
    handle: ({ store, principal, body }) => joinSpellings(store, principal, body),
  }),
  endpoint('DELETE /lineage/joins/{id}', edit, 'Undo a join', {
    answer: listedJoinSchema,
    handle: ({ store, principal, id }) => undoJoin(store, principal, id),
  }),
  listing('GET /lineage/likely-series', permission, 'Names that differ only in a number or an id', {
    item: namingRuleSchema.omit({ effect: true }).extend({ names: z.int(), example: z.string() }),
    all: ({ store }) => listLikelySeries(store),
  }),
  listing('GET /lineage/naming-rules', permission, 'People’s exceptions to how names fold, oldest first', {
    item: listedNamingRuleSchema,
    all: ({ store }) => listNamingRules(store),
  }),
  endpoint('POST /lineage/naming-rules', edit, 'Keep names apart, or fold them into one, for past and future events', {
    body: namingRuleSchema,
    answer: reinterpretedSchema,
    status: 201,
    handle({ store, principal, body }) {
      if (principal.hiddenNamespaces?.length && body.namespace.includes('*'))
        throw new HttpError(403, 'refusal.veiled');
      return addNamingRule(store, principal, body);
    },
  }),
  endpoint('DELETE /lineage/naming-rules/{id}', edit, 'Remove an exception', {
    answer: reinterpretedSchema,
    handle: ({ store, principal, id }) => removeNamingRule(store, principal, id),
  }),
  listing('GET /datasets/{id}/spellings', permission, 'Every name that it was sent under', {
    item: nameSchema,
    page: async ({ store, id, query }) => listSpellings(store, 'dataset', (await getDataset(store, id)).id, query),
  }),
  listing('GET /jobs/{id}/spellings', permission, 'Every other name that it was sent under', {
    item: nameSchema,
    async page({ store, id, query }) {
      const job = found((await getJobs(store, [await findJobId(store, id)]))[0], 'notFound.page');
      return listSpellings(store, 'job', job.id, query);
    },
  }),
];
