import { z } from 'zod';
import { required } from '@/lib/base/collections';
import { behindGate } from '@/lib/projections/gate';
import { activitySchema } from '@/lib/register/activities/activity';
import { answeredSchema, answerQuestionnaire, answerSchema } from '@/lib/register/questionnaires/answer';
import { reviewActivity, reviewSchema } from '@/lib/register/questionnaires/review';
import {
  endQuestionnaire,
  listQuestionnaires,
  newQuestionnaireSchema,
  newRoundSchema,
  type Questionnaire,
  questionnaireSchema,
  sendQuestionnaires,
} from '@/lib/register/questionnaires/send';
import { type Call, endpoint, listing } from './endpoint';

const manage = 'register:manage';

async function sendOne(
  { store, principal, origin, t, body }: Call<unknown, z.infer<typeof newQuestionnaireSchema>>,
  activityId: string | null,
): Promise<Questionnaire> {
  const [sent] = await sendQuestionnaires(
    store,
    { principal, origin, language: t.language },
    { ...body, activityIds: [activityId] },
  );
  return required(sent, 'questionnaire');
}

export const QUESTIONNAIRES = [
  listing('GET /questionnaires', manage, 'The links for departments, and who has answered', {
    item: questionnaireSchema,
    all: ({ store }) => listQuestionnaires(store),
  }),
  endpoint('POST /activities/{id}/questionnaires', manage, 'Make a link on which a department reviews one activity', {
    body: newQuestionnaireSchema,
    answer: questionnaireSchema,
    status: 201,
    handle: (call) => sendOne(call, call.id),
  }),
  endpoint('POST /questionnaires', manage, 'Make a link on which a department tells of new activities', {
    body: newQuestionnaireSchema,
    answer: questionnaireSchema,
    status: 201,
    handle: (call) => sendOne(call, null),
  }),
  endpoint('POST /questionnaires/rounds', manage, 'Start a review round: a link for each activity', {
    body: newRoundSchema,
    answer: z.object({ items: z.array(questionnaireSchema) }),
    status: 201,
    handle: async ({ store, principal, origin, t, body: { name, ...asked } }) => ({
      items: await sendQuestionnaires(store, { principal, origin, language: t.language }, { ...asked, round: name }),
    }),
  }),
  endpoint('POST /questionnaires/answers', 'public', 'Answer, with a link’s token', {
    body: answerSchema,
    answer: answeredSchema,
    handle: ({ store, body, t }) => behindGate(store, (gated) => answerQuestionnaire(gated, body, t)),
  }),
  endpoint('DELETE /questionnaires/{id}', manage, 'End a link', {
    answer: questionnaireSchema,
    handle: ({ store, principal, id }) => endQuestionnaire(store, principal, id),
  }),
  endpoint(
    'POST /activities/{id}/review',
    'register:draft',
    'Confirm the activity or answer its questions, and move its review date',
    {
      body: reviewSchema,
      answer: activitySchema,
      handle: ({ store, principal, id, body, t }) => reviewActivity(store, principal, id, body, t),
    },
  ),
];
