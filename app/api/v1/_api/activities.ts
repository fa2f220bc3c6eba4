import { z } from 'zod';
import { asOfSchema } from '@/lib/base/time';
import { activitySchema } from '@/lib/register/activities/activity';
import { compareRegister, comparisonSchema } from '@/lib/register/activities/compare';
import { deleteActivity } from '@/lib/register/activities/delete';
import {
  activityChangeSchema,
  createActivity,
  editActivity,
  newActivitySchema,
  readStateSchema,
} from '@/lib/register/activities/edit';
import { editionSchema } from '@/lib/register/activities/edition';
import { getVersion, historyEntrySchema, historyOf } from '@/lib/register/activities/history';
import {
  advise,
  newAdviceSchema,
  STEP_RULES,
  STEPS,
  type Step,
  stepSchema,
  takeStep,
} from '@/lib/register/activities/lifecycle';
import { activityFilterSchema, listActivities } from '@/lib/register/activities/list';
import { loadActivity } from '@/lib/register/activities/load-register';
import { mergeActivities, mergeSchema } from '@/lib/register/activities/merging/merge';
import { mergePreviewSchema, otherSchema, previewMerge } from '@/lib/register/activities/merging/preview';
import { undoMerge } from '@/lib/register/activities/merging/undo';
import { splitActivity, splitSchema } from '@/lib/register/activities/split';
import { fromTemplate, listTemplates, templateOf } from '@/lib/register/activities/templates';
import { weighEvidence, weighingSchema } from '@/lib/register/activities/weigh-evidence';
import { endpoint, listing, namedSchema } from './endpoint';

const asOf = { asOf: asOfSchema.optional() };
const read = 'register:read';
const draft = 'register:draft';
const manage = 'register:manage';
const answer = activitySchema;

const STEP_SUMMARIES: Record<Step, string> = {
  submit: 'Submit the draft for approval',
  approve: 'Approve it. The version never changes again.',
  return: 'Send a submitted draft back, with a reason',
  redraft: 'Start the next draft of an approved or retired activity',
  discard: 'Drop the draft and go back to the approved version',
  retire: 'Retire the activity, with a reason',
};

export const ACTIVITIES = [
  listing('GET /activities', read, 'The register, now or as of a date', {
    item: answer,
    filter: activityFilterSchema.shape,
    page: ({ store, query, t }) => listActivities(store, query, t),
  }),
  endpoint('POST /activities', draft, 'Declare an activity. An owner’s is their own.', {
    body: newActivitySchema,
    answer,
    status: 201,
    handle: ({ store, principal, body }) => createActivity(store, principal, body),
  }),
  endpoint('GET /activities/{id}', read, 'One activity', {
    query: z.object(asOf),
    answer,
    handle: async ({ store, id, query }) => (await loadActivity(store, id, query.asOf)).activity,
  }),
  endpoint(
    'PATCH /activities/{id}',
    draft,
    'Change the draft. A list replaces the old one; [] is "none" and null "nobody said".',
    {
      body: activityChangeSchema,
      answer,
      handle: ({ store, principal, id, body }) => editActivity(store, principal, id, body),
    },
  ),
  endpoint('DELETE /activities/{id}', manage, 'Delete a draft that was never approved and has no jobs', {
    answer,
    handle: ({ store, principal, id }) => deleteActivity(store, principal, id),
  }),
  ...STEPS.map((step) =>
    endpoint(`POST /activities/{id}/${step}`, STEP_RULES[step].needs, STEP_SUMMARIES[step], {
      body: stepSchema,
      answer,
      handle: ({ store, principal, id, body }) => takeStep(store, principal, id, step, body),
    }),
  ),
  endpoint('POST /activities/{id}/advice', manage, 'Give the DPO’s advice on the draft', {
    body: newAdviceSchema,
    answer,
    handle: ({ store, principal, id, body }) => advise(store, principal, id, body),
  }),
  endpoint('POST /activities/{id}/evidence', draft, 'Take differences into the next draft, or set them aside', {
    body: weighingSchema,
    answer,
    handle: ({ store, principal, id, body }) => weighEvidence(store, principal, id, body),
  }),
  endpoint('GET /activities/{id}/merge', read, 'What taking another activity in would do', {
    query: otherSchema,
    answer: mergePreviewSchema,
    handle: ({ store, id, query, t }) => previewMerge(store, id, query.otherId, t),
  }),
  endpoint('POST /activities/{id}/merge', manage, 'Take another activity into this one’s next draft', {
    body: mergeSchema,
    answer,
    handle: ({ store, principal, id, body, t }) => mergeActivities(store, principal, id, body, t),
  }),
  endpoint('POST /activities/{id}/unmerge', manage, 'Undo the draft’s latest merge', {
    body: readStateSchema,
    answer,
    handle: ({ store, principal, id, body }) => undoMerge(store, principal, id, body),
  }),
  endpoint('POST /activities/{id}/split', manage, 'Move purposes and jobs to a new activity', {
    body: splitSchema,
    answer,
    status: 201,
    handle: ({ store, principal, id, body }) => splitActivity(store, principal, id, body),
  }),
  listing('GET /activities/{id}/history', read, 'Who did what to it', {
    item: historyEntrySchema,
    all: async ({ store, id }) => historyOf(store, (await loadActivity(store, id)).activity.id),
  }),
  endpoint('GET /activities/{id}/versions/{version}', read, 'An approved version', {
    answer: editionSchema,
    handle: ({ store, id, params }) => getVersion(store, id, Number(params.version)),
  }),
  listing('GET /register/changes', read, 'What changed between two dates, field by field', {
    item: comparisonSchema,
    filter: { from: asOfSchema, to: asOfSchema.optional() },
    all: ({ store, query, t }) => compareRegister(store, query.from, query.to ?? Date.now(), t),
  }),
  listing('GET /templates', read, 'Templates for common activities', {
    item: namedSchema,
    all: ({ t }) => listTemplates(t.language),
  }),
  endpoint(
    'POST /templates/{id}/activities',
    manage,
    'Make a draft from a template, in the language of Accept-Language',
    {
      answer,
      status: 201,
      handle: ({ store, principal, id, t }) =>
        createActivity(store, principal, fromTemplate(templateOf(id), t.language)),
    },
  ),
];
