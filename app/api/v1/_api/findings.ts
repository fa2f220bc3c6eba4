import { z } from 'zod';
import { noticeSchema } from '@/lib/base/notice';
import { closeMeeting } from '@/lib/export/documents/minutes/close-meeting';
import { compatibilitySchema, noteCompatibility } from '@/lib/findings/decisions/compatibility';
import {
  assignFindings,
  commentOnFindings,
  decideFindings,
  decidingSchema,
  idsSchema,
} from '@/lib/findings/decisions/decide';
import { commentSchema, taskSchema } from '@/lib/findings/decisions/decisions';
import { listedTuningSchema, listTunings, resetRule, tuneRule, tuningSchema } from '@/lib/findings/decisions/tuning';
import { findingDetailSchema, getFinding } from '@/lib/findings/detail';
import { findingSchema } from '@/lib/findings/finding';
import { findingFilterSchema, findingsWithIds, listFindings } from '@/lib/findings/findings';
import { agendaSchema } from '@/lib/findings/meetings/agenda';
import { closingInputSchema, listMeetings, loadAgenda, meetingSchema } from '@/lib/findings/meetings/meetings';
import { catchUp } from '@/lib/projections/projector';
import { type Call, endpoint, listing } from './endpoint';

const read = 'findings:read';
const decide = 'findings:decide';
const SEEN_LIMIT_MIB = 16;
const several = z.object({ items: z.array(findingSchema) });

async function asTheyStand(
  { store, t }: Pick<Call<unknown, unknown>, 'store' | 't'>,
  ids: string[],
): Promise<z.infer<typeof several>> {
  await catchUp(store);
  return { items: await findingsWithIds(store, ids, t) };
}

export const FINDINGS = [
  listing('GET /findings', read, 'Findings, undecided and grave ones first', {
    item: findingSchema,
    filter: findingFilterSchema.shape,
    page: ({ store, query, t }) => listFindings(store, query, t),
  }),
  endpoint('GET /findings/{id}', read, 'One finding, with its explanation, runs and decisions', {
    answer: findingDetailSchema,
    handle: ({ store, id, t }) => getFinding(store, id, t),
  }),
  endpoint('POST /findings/{id}/decisions', decide, 'Decide a finding, with a reason', {
    body: decidingSchema,
    answer: findingDetailSchema.extend(noticeSchema.shape),
    async handle(call) {
      const notice = await decideFindings(call, [call.id], call.body);
      await catchUp(call.store);
      return { ...(await getFinding(call.store, call.id, call.t)), notice };
    },
  }),
  endpoint('POST /findings/decisions', decide, 'Decide several findings at once', {
    body: decidingSchema.extend(idsSchema.shape),
    bodyLimitMib: SEEN_LIMIT_MIB,
    answer: several.extend(noticeSchema.shape),
    async handle({ body: { ids, ...decision }, ...asking }) {
      const notice = await decideFindings(asking, ids, decision);
      return { ...(await asTheyStand(asking, ids)), notice };
    },
  }),
  endpoint('POST /findings/assignments', decide, 'Give findings an assignee or a due date', {
    body: taskSchema.extend(idsSchema.shape),
    answer: several,
    handle: ({ body: { ids, ...task }, ...asking }) =>
      assignFindings(asking, ids, task).then(() => asTheyStand(asking, ids)),
  }),
  endpoint('POST /findings/comments', 'findings:comment', 'Comment on findings', {
    body: commentSchema.extend(idsSchema.shape),
    answer: several,
    handle: ({ body: { ids, ...comment }, ...asking }) =>
      commentOnFindings(asking, ids, comment).then(() => asTheyStand(asking, ids)),
  }),
  endpoint(
    'POST /activities/{id}/compatibility',
    'register:manage',
    'Note why it may read another activity’s data, Art. 6(4)',
    {
      body: compatibilitySchema,
      answer: compatibilitySchema,
      handle: ({ store, principal, id, body }) => noteCompatibility(store, principal, id, body),
    },
  ),
  listing('GET /rule-settings', 'meetings:read', 'Rules that were switched or tuned', {
    item: listedTuningSchema,
    all: ({ store }) => listTunings(store),
  }),
  endpoint('POST /rule-settings', decide, 'Switch or tune a rule, for one activity or all', {
    body: tuningSchema,
    answer: listedTuningSchema,
    handle: ({ store, principal, body }) => tuneRule(store, principal, body),
  }),
  endpoint('DELETE /rule-settings/{id}', decide, 'Go back to the default', {
    answer: listedTuningSchema,
    handle: ({ store, principal, id }) => resetRule(store, principal, id),
  }),
  endpoint('GET /meetings/agenda', 'meetings:read', 'What the next meeting has before it', {
    answer: agendaSchema,
    handle: ({ store, t }) => loadAgenda(store, t),
  }),
  listing('GET /meetings', 'meetings:read', 'Closed meetings, newest first', {
    item: meetingSchema,
    all: ({ store }) => listMeetings(store),
  }),
  endpoint('POST /meetings', decide, 'Close the meeting, and have its minutes signed', {
    body: closingInputSchema,
    bodyLimitMib: SEEN_LIMIT_MIB,
    answer: meetingSchema.extend(noticeSchema.shape),
    status: 201,
    handle: ({ store, principal, body, t }) => closeMeeting(store, principal, body, t),
  }),
];
