import { z } from 'zod';
import { asOfSchema } from '@/lib/base/time';
import { activitySchema } from '@/lib/register/activities/activity';
import { compareRegister, comparisonSchema } from '@/lib/register/activities/compare';
import { activityChangeSchema, createActivity, editActivity, newActivitySchema } from '@/lib/register/activities/edit';
import { editionSchema } from '@/lib/register/activities/edition';
import { getVersion, historyEntrySchema, historyOf } from '@/lib/register/activities/history';
import { STEP_RULES, STEPS, type Step, stepSchema, takeStep } from '@/lib/register/activities/lifecycle';
import { activityFilterSchema, listActivities } from '@/lib/register/activities/list';
import { loadActivity } from '@/lib/register/activities/load-register';
import { mergeActivities, mergeSchema } from '@/lib/register/activities/merge';
import { splitActivity, splitSchema } from '@/lib/register/activities/split';
import { fromTemplate, listTemplates } from '@/lib/register/activities/templates';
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
  listing({
    route: 'GET /activities',
    summary: 'The register, now or as of a date',
    permission: read,
    item: answer,
    filter: activityFilterSchema.shape,
    page: ({ store, query, t }) => listActivities(store, query, t),
  }),
  endpoint({
    route: 'POST /activities',
    summary: 'Declare an activity',
    permission: manage,
    body: newActivitySchema,
    answer,
    status: 201,
    handle: ({ store, principal, body }) => createActivity(store, principal, body),
  }),
  endpoint({
    route: 'GET /activities/{id}',
    summary: 'One activity',
    permission: read,
    query: z.object(asOf),
    answer,
    handle: async ({ store, id, query }) => (await loadActivity(store, id, query.asOf)).activity,
  }),
  endpoint({
    route: 'PATCH /activities/{id}',
    summary: 'Change the draft. A list replaces the old one; [] is "none" and null "nobody said".',
    permission: draft,
    body: activityChangeSchema,
    answer,
    handle: ({ store, principal, id, body }) => editActivity(store, principal, id, body),
  }),
  ...STEPS.map((step) =>
    endpoint({
      route: `POST /activities/{id}/${step}`,
      summary: STEP_SUMMARIES[step],
      permission: STEP_RULES[step].owner ? draft : manage,
      body: stepSchema,
      answer,
      handle: ({ store, principal, id, body }) => takeStep(store, principal, id, step, body),
    }),
  ),
  endpoint({
    route: 'POST /activities/{id}/evidence',
    summary: 'Take differences into the next draft, or set them aside',
    permission: draft,
    body: weighingSchema,
    answer,
    handle: ({ store, principal, id, body }) => weighEvidence(store, principal, id, body),
  }),
  endpoint({
    route: 'POST /activities/{id}/merge',
    summary: 'Take another activity into this one',
    permission: manage,
    body: mergeSchema,
    answer,
    handle: ({ store, principal, id, body }) => mergeActivities(store, principal, id, body),
  }),
  endpoint({
    route: 'POST /activities/{id}/split',
    summary: 'Move purposes and jobs to a new activity',
    permission: manage,
    body: splitSchema,
    answer,
    status: 201,
    handle: ({ store, principal, id, body }) => splitActivity(store, principal, id, body),
  }),
  listing({
    route: 'GET /activities/{id}/history',
    summary: 'Who did what to it',
    permission: read,
    item: historyEntrySchema,
    all: async ({ store, id }) => historyOf(store, (await loadActivity(store, id)).activity.id),
  }),
  endpoint({
    route: 'GET /activities/{id}/versions/{version}',
    summary: 'An approved version',
    permission: read,
    answer: editionSchema,
    handle: ({ store, id, params }) => getVersion(store, id, Number(params.version)),
  }),
  listing({
    route: 'GET /register/changes',
    summary: 'What changed between two dates, field by field',
    permission: read,
    item: comparisonSchema,
    filter: { from: asOfSchema, to: asOfSchema.optional() },
    all: ({ store, query, t }) => compareRegister(store, query.from, query.to ?? Date.now(), t),
  }),
  listing({
    route: 'GET /templates',
    summary: 'Templates for common activities',
    permission: read,
    item: namedSchema,
    all: ({ t }) => listTemplates(t.language),
  }),
  endpoint({
    route: 'POST /templates/{id}/activities',
    summary: 'Make a draft from a template, in the language of Accept-Language',
    permission: manage,
    answer,
    status: 201,
    handle: ({ store, principal, id, t }) => createActivity(store, principal, fromTemplate(id, t.language)),
  }),
];
