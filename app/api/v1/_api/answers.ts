import { z } from 'zod';
import { type PageQuery, pageOf, pageQuerySchema } from '@/lib/base/page';
import { type Answer, answerSchema, heldAbout, touchedBy } from '@/lib/register/answers/answers';
import { endpoint } from './endpoint';

const answer = answerSchema
  .omit({ activities: true })
  .extend({ items: answerSchema.shape.activities, total: z.int(), nextCursor: z.string().nullable() });

const paged = ({ activities, ...rest }: Answer, query: PageQuery): z.infer<typeof answer> => ({
  ...pageOf(activities, query),
  ...rest,
});

export const ANSWERS = [
  endpoint(
    'GET /answers/subjects',
    'register:read',
    'What is held about a group of people. The items are activities.',
    {
      query: pageQuerySchema.extend({ subject: z.string() }),
      answer,
      handle: async ({ store, query, t }) => paged(await heldAbout(store, query.subject, t), query),
    },
  ),
  endpoint('GET /answers/breach', 'register:read', 'What a breach of a system touches. The items are activities.', {
    query: pageQuerySchema.extend({ system: z.string() }),
    answer,
    handle: async ({ store, query, t }) => paged(await touchedBy(store, query.system, t), query),
  }),
];
