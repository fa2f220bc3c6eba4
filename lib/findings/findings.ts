import { z } from 'zod';
import { type Slice, UNPAGED } from '@/db/paging';
import {
  countFindings,
  FACETS,
  type FindingCriteria,
  type FindingScope,
  type FindingStateRow,
  selectFittingFindings,
} from '@/db/queries/finding-states';
import { selectFormerIds } from '@/db/queries/spellings';
import type { Reader } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { may } from '@/lib/auth/permissions';
import { listUsers } from '@/lib/auth/users';
import { byId, groupBy } from '@/lib/base/collections';
import { found } from '@/lib/base/http-error';
import { offsetPage, type Page, type PageQuery } from '@/lib/base/page';
import type { Translator } from '@/lib/language/translate';
import { hiddenFrom, redact } from '@/lib/lineage/visibility';
import { FINDING_STATUSES } from './decisions/decisions';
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

/** Who asks, and where. Every reading of findings takes one. */
export interface Asking {
  store: Reader;
  principal: Principal;
  t: Translator;
}

/** An owner sees the findings of their activities, and those assigned to them. */
export async function scopeOf({ store, principal }: Asking): Promise<FindingScope> {
  return {
    personId: may(principal, 'findings:read-all') ? null : principal.id,
    hidden: await hiddenFrom(store, principal),
  };
}

export const PENDING = ['open', 'acknowledged'];

export function criteriaOf({ q, status, ...plain }: FindingFilter, { language }: Translator): FindingCriteria {
  return {
    ...Object.fromEntries(FACETS.flatMap((name) => (name !== 'status' && plain[name] ? [[name, [plain[name]]]] : []))),
    status: status && (status === 'pending' ? PENDING : [status]),
    search: q ? { text: q.toLowerCase(), language } : undefined,
  };
}

export async function describeFindings({ store, principal, t }: Asking, rows: FindingStateRow[]): Promise<Finding[]> {
  const users = byId(rows.some(({ assigneeId }) => assigneeId) ? await listUsers(store) : []);
  return redact(
    rows.map((row) => describeFinding(stateIn(row), row.incidentId, users, t)),
    principal,
  );
}

/** Undecided first, then the gravest, then the newest. */
export async function findFindings(
  asking: Asking,
  criteria: FindingCriteria,
  slice: Slice = UNPAGED,
): Promise<Finding[]> {
  return describeFindings(asking, await selectFittingFindings(asking.store, await scopeOf(asking), criteria, slice));
}

export async function listFindings(asking: Asking, query: FindingFilter & PageQuery): Promise<Page<Finding>> {
  const { store, t } = asking;
  const scope = await scopeOf(asking);
  const criteria = criteriaOf(query, t);
  return offsetPage(
    query,
    async (slice) => ({
      rows: await selectFittingFindings(store, scope, criteria, slice),
      total: await countFindings(store, scope, criteria),
    }),
    (rows) => describeFindings(asking, rows),
  );
}

/** A former id leads to the finding that has taken its place. */
export async function findingsWithIds(asking: Asking, ids: string[]): Promise<Finding[]> {
  const successors = groupBy(await selectFormerIds(asking.store, ids), ({ id }) => id);
  const candidatesFor = (id: string): string[] => [id, ...(successors.get(id) ?? []).map(({ currentId }) => currentId)];
  const all = byId(await findFindings(asking, { id: ids.flatMap(candidatesFor) }));
  const findingOf = (id: string): Finding | undefined => candidatesFor(id).flatMap((one) => all.get(one) ?? [])[0];
  return [...new Set(ids.map((id) => found(findingOf(id), 'notFound.finding')))];
}
