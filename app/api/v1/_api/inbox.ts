import { z } from 'zod';
import { listedTagMappingSchema, listTagMappings, mapTag, tagMappingSchema, unmapTag } from '@/lib/ingest/tag-mappings';
import { aliasSchema, listPurposes, purposeSchema, removeAlias, setAlias } from '@/lib/register/assignment/aliases';
import { assignJobs, assignmentSchema, jobIdsSchema, releaseJobs } from '@/lib/register/assignment/assign';
import { groupSchema, inboxFilterSchema, listInbox } from '@/lib/register/assignment/inbox';
import {
  addRule,
  listRules,
  newRuleSchema,
  patternSchema,
  previewRule,
  previewSchema,
  removeRule,
  ruleSchema,
} from '@/lib/register/assignment/rules';
import { listUnknownTags, unknownTagSchema } from '@/lib/register/evidence/unknown-tags';
import {
  answerSchema,
  answerSuggestions,
  listSuggestions,
  suggestionSchema,
  withdrawAnswer,
} from '@/lib/register/suggestions/suggestions';
import { endpoint, listing, reinterpretedSchema } from './endpoint';

const read = 'inbox:read';
const manage = 'register:manage';
const counted = z.object({ jobs: z.int() });

export const INBOX = [
  listing({
    route: 'GET /inbox',
    summary: 'Unassigned jobs, in groups',
    permission: read,
    item: groupSchema,
    filter: inboxFilterSchema.shape,
    page: ({ store, query }) => listInbox(store, query),
  }),
  endpoint({
    route: 'POST /assignments',
    summary: 'Assign jobs, or rule them out of scope',
    permission: manage,
    body: assignmentSchema,
    answer: counted.extend({ activityId: z.string().nullable() }),
    handle: ({ store, principal, body }) => assignJobs(store, principal, body),
  }),
  endpoint({
    route: 'POST /assignments/release',
    summary: 'Undo a person’s assignment',
    permission: manage,
    body: jobIdsSchema,
    answer: counted,
    handle: ({ store, principal, body }) => releaseJobs(store, principal, body.jobIds),
  }),
  listing({
    route: 'GET /assignment-rules',
    summary: 'Pattern rules, in the order they apply',
    permission: read,
    item: ruleSchema,
    all: ({ store }) => listRules(store),
  }),
  endpoint({
    route: 'GET /assignment-rules/preview',
    summary: 'What a pattern would catch',
    permission: read,
    query: patternSchema,
    answer: previewSchema,
    handle: ({ store, query }) => previewRule(store, query),
  }),
  endpoint({
    route: 'POST /assignment-rules',
    summary: 'Add a rule, for past and future events',
    permission: manage,
    body: newRuleSchema,
    answer: ruleSchema,
    status: 201,
    handle: ({ store, principal, body }) => addRule(store, principal, body),
  }),
  endpoint({
    route: 'DELETE /assignment-rules/{id}',
    summary: 'Remove a rule',
    permission: manage,
    answer: ruleSchema,
    handle: ({ store, principal, id }) => removeRule(store, principal, id),
  }),
  listing({
    route: 'GET /purposes',
    summary: 'Reported purposes, and where each leads',
    permission: read,
    item: purposeSchema,
    all: ({ store }) => listPurposes(store),
  }),
  endpoint({
    route: 'POST /purpose-aliases',
    summary: 'Lead a purpose to an activity',
    permission: manage,
    body: aliasSchema,
    answer: purposeSchema,
    handle: ({ store, principal, body }) => setAlias(store, principal, body),
  }),
  endpoint({
    route: 'DELETE /purpose-aliases/{id}',
    summary: 'Remove an alias',
    permission: manage,
    answer: aliasSchema,
    handle: ({ store, principal, id }) => removeAlias(store, principal, id),
  }),
  listing({
    route: 'GET /suggestions',
    summary: 'Personal data that datasets may hold',
    permission: read,
    item: suggestionSchema,
    page: ({ store, query }) => listSuggestions(store, query),
  }),
  endpoint({
    route: 'POST /suggestions/answers',
    summary: 'Accept or dismiss suggestions',
    permission: manage,
    body: answerSchema,
    answer: z.object({ answered: z.int() }),
    handle: ({ store, principal, body }) => answerSuggestions(store, principal, body),
  }),
  endpoint({
    route: 'DELETE /suggestions/{id}/answer',
    summary: 'Take back the answer to a suggestion',
    permission: manage,
    answer: z.object({ answered: z.int() }),
    handle: ({ store, principal, id }) => withdrawAnswer(store, principal, id),
  }),
  listing({
    route: 'GET /unknown-tags',
    summary: 'Tags that were seen and not understood, with counts',
    permission: read,
    item: unknownTagSchema,
    page: ({ store, query }) => listUnknownTags(store, query),
  }),
  listing({
    route: 'GET /tag-mappings',
    summary: 'What the organisation’s own tags mean',
    permission: read,
    item: listedTagMappingSchema,
    all: ({ store }) => listTagMappings(store),
  }),
  endpoint({
    route: 'POST /tag-mappings',
    summary: 'Say what a tag means, for past and future events',
    permission: manage,
    body: tagMappingSchema,
    answer: reinterpretedSchema,
    status: 201,
    handle: ({ store, principal, body }) => mapTag(store, principal, body),
  }),
  endpoint({
    route: 'DELETE /tag-mappings/{id}',
    summary: 'Remove a mapping',
    permission: manage,
    answer: reinterpretedSchema,
    handle: ({ store, principal, id }) => unmapTag(store, principal, id),
  }),
];
