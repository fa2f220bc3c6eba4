import { z } from 'zod';
import type { Store } from '@/db/store';
import { closeMeeting } from '@/lib/export/documents/minutes/close-meeting';
import { compatibilitySchema, noteCompatibility } from '@/lib/findings/decisions/compatibility';
import { assignFindings, commentOnFindings, decideFindings, idsSchema } from '@/lib/findings/decisions/decide';
import { commentSchema, decisionSchema, taskSchema } from '@/lib/findings/decisions/decisions';
import { listedTuningSchema, listTunings, resetRule, tuneRule, tuningSchema } from '@/lib/findings/decisions/tuning';
import { findingDetailSchema, getFinding } from '@/lib/findings/detail';
import { findingSchema } from '@/lib/findings/finding';
import { type Asking, findingFilterSchema, findingsWithIds, listFindings } from '@/lib/findings/findings';
import { agendaSchema } from '@/lib/findings/meetings/agenda';
import { closingSchema, listMeetings, loadAgenda, meetingSchema } from '@/lib/findings/meetings/meetings';
import { catchUp } from '@/lib/projections/projector';
import { endpoint, listing } from './endpoint';

const read = 'findings:read';
const decide = 'findings:decide';
const several = z.object({ items: z.array(findingSchema) });

async function asTheyStand(asking: Asking & { store: Store }, ids: string[]): Promise<z.infer<typeof several>> {
  await catchUp(asking.store);
  return { items: await findingsWithIds(asking, ids) };
}

export const FINDINGS = [
  listing({
    route: 'GET /findings',
    summary: 'Findings, undecided and grave ones first',
    permission: read,
    item: findingSchema,
    filter: findingFilterSchema.shape,
    page: (call) => listFindings(call, call.query),
  }),
  endpoint({
    route: 'GET /findings/{id}',
    summary: 'One finding, with its explanation, runs and decisions',
    permission: read,
    answer: findingDetailSchema,
    handle: (call) => getFinding(call, call.id),
  }),
  endpoint({
    route: 'POST /findings/{id}/decisions',
    summary: 'Decide a finding, with a reason',
    permission: decide,
    body: decisionSchema,
    answer: findingDetailSchema,
    async handle(call) {
      await decideFindings(call, [call.id], call.body);
      await catchUp(call.store);
      return getFinding(call, call.id);
    },
  }),
  endpoint({
    route: 'POST /findings/decisions',
    summary: 'Decide several findings at once',
    permission: decide,
    body: decisionSchema.extend(idsSchema.shape),
    answer: several,
    handle: ({ body: { ids, ...decision }, ...asking }) =>
      decideFindings(asking, ids, decision).then(() => asTheyStand(asking, ids)),
  }),
  endpoint({
    route: 'POST /findings/assignments',
    summary: 'Give findings an assignee or a due date',
    permission: decide,
    body: taskSchema.extend(idsSchema.shape),
    answer: several,
    handle: ({ body: { ids, ...task }, ...asking }) =>
      assignFindings(asking, ids, task).then(() => asTheyStand(asking, ids)),
  }),
  endpoint({
    route: 'POST /findings/comments',
    summary: 'Comment on findings',
    permission: 'findings:comment',
    body: commentSchema.extend(idsSchema.shape),
    answer: several,
    handle: ({ body: { ids, ...comment }, ...asking }) =>
      commentOnFindings(asking, ids, comment).then(() => asTheyStand(asking, ids)),
  }),
  endpoint({
    route: 'POST /activities/{id}/compatibility',
    summary: 'Note why it may read another activity’s data, Art. 6(4)',
    permission: 'register:manage',
    body: compatibilitySchema,
    answer: compatibilitySchema,
    handle: ({ store, principal, id, body }) => noteCompatibility(store, principal, id, body),
  }),
  listing({
    route: 'GET /rule-settings',
    summary: 'Rules that were switched or tuned',
    permission: 'meetings:read',
    item: listedTuningSchema,
    all: ({ store }) => listTunings(store),
  }),
  endpoint({
    route: 'POST /rule-settings',
    summary: 'Switch or tune a rule, for one activity or all',
    permission: decide,
    body: tuningSchema,
    answer: listedTuningSchema,
    handle: ({ store, principal, body }) => tuneRule(store, principal, body),
  }),
  endpoint({
    route: 'DELETE /rule-settings/{id}',
    summary: 'Go back to the default',
    permission: decide,
    answer: listedTuningSchema,
    handle: ({ store, principal, id }) => resetRule(store, principal, id),
  }),
  endpoint({
    route: 'GET /meetings/agenda',
    summary: 'What the next meeting has before it',
    permission: 'meetings:read',
    answer: agendaSchema,
    handle: async ({ store, t }) => (await loadAgenda(store, t)).agenda,
  }),
  listing({
    route: 'GET /meetings',
    summary: 'Closed meetings, newest first',
    permission: 'meetings:read',
    item: meetingSchema,
    all: ({ store }) => listMeetings(store),
  }),
  endpoint({
    route: 'POST /meetings',
    summary: 'Close the meeting, and have its minutes signed',
    permission: decide,
    body: closingSchema,
    answer: meetingSchema,
    status: 201,
    handle: ({ store, principal, body }) => closeMeeting(store, principal, body),
  }),
];
