import { z } from 'zod';
import { selectFormerIds } from '@/db/queries/spellings';
import type { Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { may } from '@/lib/auth/permissions';
import { byId, groupBy } from '@/lib/base/collections';
import { logFault } from '@/lib/base/log';
import { oncePer } from '@/lib/base/memo';
import { found } from '@/lib/base/refusal';
import { remembered } from '@/lib/base/remembered';
import type { Translator } from '@/lib/language/translate';
import { veiled } from '@/lib/lineage/veil';
import { activityNames } from '@/lib/register/activity-names';
import { FINDING_STATUSES, isPending } from './decisions';
import type { Finding } from './finding';
import { loadFindings } from './load-findings';
import { KINDS } from './rule';
import { SEVERITIES } from './severity';
import { survey } from './survey';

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

const PLAIN = ['rule', 'kind', 'severity', 'activityId'] as const;

export function fitting(findings: Finding[], filter: FindingFilter): Finding[] {
  const [{ status, assigneeId }, q] = [filter, filter.q?.toLowerCase()];
  const plain = PLAIN.filter((name) => filter[name]);
  return findings.filter(
    (finding) =>
      (!q || finding.headline.toLowerCase().includes(q)) &&
      (!status || (status === 'pending' ? isPending(finding) : finding.status === status)) &&
      (!assigneeId || finding.assignee?.id === assigneeId) &&
      plain.every((name) => finding[name] === filter[name]),
  );
}

const findingsIn = oncePer((t: Translator) => remembered((db) => loadFindings(db, t)));

/** Every finding, up to date. If the survey cannot be written, the last one is still worth reading. */
export async function currentFindings(store: Store, t: Translator): Promise<Finding[]> {
  await survey(store).catch((error) => logFault('surveying for findings', error));
  return findingsIn(t)(store);
}

/** An owner sees the findings of their activities, and those assigned to them. */
export async function listFindings(
  store: Store,
  principal: Principal,
  t: Translator,
  filter: FindingFilter = {},
): Promise<Finding[]> {
  // Veiled first, or a search would confirm a hidden name.
  const findings = fitting(veiled(await currentFindings(store, t), principal), filter);
  if (may(principal, 'findings:read-all')) return findings;
  const activities = await activityNames(store);
  return findings.filter(({ activityId, assignee }) =>
    [activities.get(activityId ?? '')?.ownerId, assignee?.id].includes(principal.id),
  );
}

export async function findingsWithIds(
  store: Store,
  principal: Principal,
  t: Translator,
  ids: string[],
): Promise<Finding[]> {
  const all = byId(await listFindings(store, principal, t));
  const successors = groupBy(
    await selectFormerIds(
      store,
      ids.filter((id) => !all.has(id)),
    ),
    ({ id }) => id,
  );
  const findingOf = (id: string): Finding | undefined =>
    all.get(id) ??
    successors
      .get(id)
      ?.map(({ currentId }) => all.get(currentId))
      .find(Boolean);
  return [...new Set(ids.map((id) => found(findingOf(id), 'notFound.finding')))];
}
