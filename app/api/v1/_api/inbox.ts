import { z } from 'zod';
import { listedTagMappingSchema, listTagMappings, mapTag, tagMappingSchema, unmapTag } from '@/lib/ingest/tag-mappings';
import { aliasSchema, listPurposes, purposeSchema, removeAlias, setAlias } from '@/lib/register/assignment/aliases';
import { assignJobs, assignmentSchema, jobIdsSchema, releaseJobs } from '@/lib/register/assignment/assign';
import { groupSchema, inboxFilterSchema, listInbox } from '@/lib/register/assignment/inbox';
import {
  addRule,
  jobPatternSchema,
  listRules,
  newRuleSchema,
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
  listing('GET /inbox', read, 'Unassigned jobs, in groups', {
    item: groupSchema,
    filter: inboxFilterSchema.shape,
    page: ({ store, query }) => listInbox(store, query),
  }),
  endpoint('POST /assignments', manage, 'Assign jobs, or rule them out of scope', {
    body: assignmentSchema,
    answer: counted.extend({ activityId: z.string().nullable() }),
    handle: ({ store, principal, body }) => assignJobs(store, principal, body),
  }),
  endpoint('POST /assignments/release', manage, 'Undo a person’s assignment', {
    body: jobIdsSchema,
    answer: counted,
    handle: ({ store, principal, body }) => releaseJobs(store, principal, body.jobIds),
  }),
  listing('GET /assignment-rules', read, 'Pattern rules, in the order they apply', {
    item: ruleSchema,
    all: ({ store }) => listRules(store),
  }),
  endpoint('GET /assignment-rules/preview', read, 'What a pattern would catch', {
    query: jobPatternSchema,
    answer: previewSchema,
    handle: ({ store, query }) => previewRule(store, query),
  }),
  endpoint('POST /assignment-rules', manage, 'Add a rule, for past and future events', {
    body: newRuleSchema,
    answer: ruleSchema,
    status: 201,
    handle: ({ store, principal, body }) => addRule(store, principal, body),
  }),
  endpoint('DELETE /assignment-rules/{id}', manage, 'Remove a rule', {
    answer: ruleSchema,
    handle: ({ store, principal, id }) => removeRule(store, principal, id),
  }),
  listing('GET /purposes', read, 'Reported purposes, and where each leads', {
    item: purposeSchema,
    all: ({ store }) => listPurposes(store),
  }),
  endpoint('POST /purpose-aliases', manage, 'Lead a purpose to an activity', {
    body: aliasSchema,
    answer: purposeSchema,
    handle: ({ store, principal, body }) => setAlias(store, principal, body),
  }),
  endpoint('DELETE /purpose-aliases/{id}', manage, 'Remove an alias', {
    answer: aliasSchema,
    handle: ({ store, principal, id }) => removeAlias(store, principal, id),
  }),
  listing('GET /suggestions', read, 'Personal data that datasets may hold', {
    item: suggestionSchema,
    page: ({ store, query }) => listSuggestions(store, query),
  }),
  endpoint('POST /suggestions/answers', manage, 'Accept or dismiss suggestions', {
    body: answerSchema,
    answer: z.object({ answered: z.int() }),
    handle: ({ store, principal, body }) => answerSuggestions(store, principal, body),
  }),
  endpoint('DELETE /suggestions/{id}/answer', manage, 'Take back the answer to a suggestion', {
    answer: z.object({ answered: z.int() }),
    handle: ({ store, principal, id }) => withdrawAnswer(store, principal, id),
  }),
  listing('GET /unknown-tags', read, 'Tags that were seen and not understood, with counts', {
    item: unknownTagSchema,
    page: ({ store, query }) => listUnknownTags(store, query),
  }),
  listing('GET /tag-mappings', read, 'What the organisation’s own tags mean', {
    item: listedTagMappingSchema,
    all: ({ store }) => listTagMappings(store),
  }),
  endpoint('POST /tag-mappings', manage, 'Say what a tag means, for past and future events', {
    body: tagMappingSchema,
    answer: reinterpretedSchema,
    status: 201,
    handle: ({ store, principal, body }) => mapTag(store, principal, body),
  }),
  endpoint('DELETE /tag-mappings/{id}', manage, 'Remove a mapping', {
    answer: reinterpretedSchema,
    handle: ({ store, principal, id }) => unmapTag(store, principal, id),
  }),
];
