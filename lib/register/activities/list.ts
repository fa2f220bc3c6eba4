import { z } from 'zod';
import { pageOfActivities, selectActivityDetails } from '@/db/queries/activities';
import type { Reader } from '@/db/store';
import { byId, idsOf, sortBy } from '@/lib/base/collections';
import { offsetPage, type Page, type PageQuery, pageOf } from '@/lib/base/page';
import { asOfSchema } from '@/lib/base/time';
import type { Translator } from '@/lib/language/translate';
import { ACTIVITY_STATUSES } from '../record/documents';
import type { Activity } from './activity';
import { loadRegister } from './load-register';
import { NEEDS } from './overview';
import { activityRowOf, searchTextOf } from './row';

const SORTS = ['name', 'basis', 'owner', 'jobs', 'missing', 'status'] as const;

export const activityFilterSchema = z.object({
  asOf: asOfSchema.optional(),
  q: z.string().optional().describe('Words that all stand in the activity'),
  status: z.enum(ACTIVITY_STATUSES).optional().describe('`approved` also has those with a new draft'),
  need: z.enum(NEEDS).optional(),
  basis: z.string().optional(),
  entity: z.string().optional(),
  role: z.string().optional(),
  sort: z.templateLiteral([z.enum(['', '-']), z.enum(SORTS)]).optional(),
});
export type ActivityFilter = z.infer<typeof activityFilterSchema>;

function orderOf({ sort = 'name' }: ActivityFilter): { by: (typeof SORTS)[number]; descending: boolean } {
  return { by: z.enum(SORTS).parse(sort.replace('-', '')), descending: sort.startsWith('-') };
}

const wordsIn = (text: string = ''): string[] => text.toLowerCase().split(/\s+/).filter(Boolean);

/** The history holds evidence and not rows, so an earlier day is filtered here. */
async function activitiesAt(db: Reader, asOf: number, filter: ActivityFilter, t: Translator): Promise<Activity[]> {
  const { activityViews, context } = await loadRegister(db, { asOf });
  const rows = activityViews.map((view) => ({ view, row: activityRowOf(view, context.catalogue, asOf) }));
  const fitting = rows.filter(({ view, row }) => {
    const status = row.approved && row.status !== 'retired' ? `${row.status} approved` : row.status;
    const held = { status, entity: row.entityId, role: row.role, need: row.needs, basis: row.bases };
    const text = filter.q ? searchTextOf(view, context.catalogue, t) : '';
    return (
      wordsIn(filter.q).every((word) => text.includes(word)) &&
      Object.entries(held).every(([name, values]) => {
        const wanted = filter[name as keyof typeof held];
        return !wanted || ` ${values} `.includes(` ${wanted} `);
      })
    );
  });
  const { by, descending } = orderOf(filter);
  const sorted = sortBy(
    fitting,
    ({ row }) => ({ ...row, name: row.sortKey, basis: row.bases, missing: row.open })[by] ?? '',
  );
  return (descending ? sorted.reverse() : sorted).map(({ view }) => view.activity);
}

export async function listActivities(
  db: Reader,
  query: ActivityFilter & PageQuery,
  t: Translator,
): Promise<Page<Activity>> {
  const { asOf, q } = query;
  if (asOf !== undefined) return pageOf(await activitiesAt(db, asOf, query, t), query);
  return offsetPage(
    query,
    (slice) => pageOfActivities(db, { ...query, words: wordsIn(q), language: t.language }, orderOf(query), slice),
    async (rows) => {
      const details = byId(await selectActivityDetails(db, 'activity', idsOf(rows)));
      return rows.flatMap(({ id }) => details.get(id)?.body ?? []);
    },
  );
}
