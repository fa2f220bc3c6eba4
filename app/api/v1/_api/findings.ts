import { decisionSchema } from '@/lib/findings/decisions';
import {
  decideFinding,
  findingDetailSchema,
  findingFilterSchema,
  findingSchema,
  getFinding,
  listFindings,
} from '@/lib/findings/findings';
import { endpoint, listing } from './endpoint';

export const FINDINGS = [
  listing({
    route: 'GET /findings',
    summary: 'Findings, undecided and grave ones first',
    permission: 'findings:read',
    item: findingSchema,
    filter: findingFilterSchema.shape,
    all: ({ store, principal, query }) => listFindings(store, principal, query),
  }),
  endpoint({
    route: 'GET /findings/{id}',
    summary: 'One finding, with its runs and decisions',
    permission: 'findings:read',
    answer: findingDetailSchema,
    handle: ({ store, principal, id }) => getFinding(store, principal, id),
  }),
  endpoint({
    route: 'POST /findings/{id}/decisions',
    summary: 'Decide a finding, with a reason',
    permission: 'findings:decide',
    body: decisionSchema,
    answer: findingDetailSchema,
    handle: ({ store, principal, id, body }) => decideFinding(store, principal, id, body),
  }),
];
