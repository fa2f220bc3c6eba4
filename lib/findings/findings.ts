import { z } from 'zod';
import { type Slice, UNPAGED } from '@/db/paging';
import { FACETS, type FindingCriteria, type FindingStateRow, pageOfFindings } from '@/db/queries/finding-states';
import { selectFormerIds } from '@/db/queries/spellings';
import type { Reader } from '@/db/store';
import { listUsers } from '@/lib/auth/users';
import { byId, groupBy } from '@/lib/base/collections';
import { found } from '@/lib/base/http-error';
import { offsetPage, type Page, type PageQuery } from '@/lib/base/page';
import type { Translator } from '@/lib/language/translate';
import { FINDING_STATUSES, PENDING } from './decisions/decisions';
import type { Finding } from './finding';
import { KINDS } from './rule';
import { SEVERITIES } from './severity';
import { describeFinding, stateIn } from './states/state';

export const findingFilterSchema = z.object({
  q: z.string().optional().describe('Part of the headline'),
  rule: z.string().optional(),
  status: z
    .enum([...FINDING_STATUSES, 'pending'])
    .optional()
    .describe('`pending` is open or acknowledged'),
  kind: z.enum(KINDS).optional(),
  severity: z.enum(SEVERITIES).optional(),
  activityId: z.string().optional(),
  assigneeId: z.string().optional(),
});
export type FindingFilter = z.infer<typeof findingFilterSchema>;

export function criteriaOf({ q, status, ...plain }: FindingFilter, { language }: Translator): FindingCriteria {
  return {
    ...Object.fromEntries(FACETS.flatMap((name) => (name !== 'status' && plain[name] ? [[name, [plain[name]]]] : []))),
    status: status && (status === 'pending' ? PENDING : [status]),
    search: q ? { text: q.toLowerCase(), language } : undefined,
  };
}

export async function describeFindings(db: Reader, rows: FindingStateRow[], t: Translator): Promise<Finding[]> {
  const users = byId(rows.some(({ assigneeId }) => assigneeId) ? await listUsers(db) : []);
  return rows.map((row) => describeFinding(stateIn(row), row.incidentId, users, t));
}

/** Undecided first, then the gravest, then the newest. */
export async function findFindings(db: Reader, criteria: FindingCriteria, t: Translator): Promise<Finding[]> {
  return describeFindings(db, (await pageOfFindings(db, criteria, UNPAGED)).rows, t);
}

export function listFindings(db: Reader, query: FindingFilter & PageQuery, t: Translator): Promise<Page<Finding>> {
  const select = (slice: Slice) => pageOfFindings(db, criteriaOf(query, t), slice);
  return offsetPage(query, select, (rows) => describeFindings(db, rows, t));
}

/** A former id leads to the finding that has taken its place. */
export async function findingsWithIds(db: Reader, ids: string[], t: Translator): Promise<Finding[]> {
  const successors = groupBy(await selectFormerIds(db, ids), ({ id }) => id);
  const candidatesFor = (id: string): string[] => [id, ...(successors.get(id) ?? []).map(({ currentId }) => currentId)];
  const all = byId(await findFindings(db, { id: ids.flatMap(candidatesFor) }, t));
  const findingOf = (id: string): Finding | undefined => candidatesFor(id).flatMap((one) => all.get(one) ?? [])[0];
  return [...new Set(ids.map((id) => found(findingOf(id), 'notFound.finding')))];
}
