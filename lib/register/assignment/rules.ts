import { z } from 'zod';
import { selectAssignments } from '@/db/queries/assignments';
import { selectJobLinks, selectJobs } from '@/db/queries/jobs';
import type { Reader, Store } from '@/db/store';
import { byId, groupBy, indexBy } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { found } from '@/lib/base/http-error';
import { patternSchema } from '@/lib/base/pattern';
import { type Actor, COMMAND_LINE, recordAct } from '@/lib/evidence/audit-events';
import { sortByName } from '@/lib/lineage/datasets';
import { nameOf } from '@/lib/lineage/identity';
import { isHidden, visible } from '@/lib/lineage/visibility';
import { type Name, nameSchema } from '@/lib/openlineage/naming';
import { statedBy } from '../catalogues/context';
import { ruleDocuments } from '../record/documents';
import { destinationSchema, resolveDestination } from './destination';
import { loadPolicy, loadRules } from './policy';
import { placeJobs, ruleCatches } from './precedence';
import { resolveAllAssignments } from './resolve';

export const jobPatternSchema = z.object({ namespace: patternSchema, name: patternSchema });
export const newRuleSchema = destinationSchema.extend(jobPatternSchema.shape);

export const ruleSchema = jobPatternSchema.extend({
  id: z.string(),
  activityId: z.string().nullable(),
  reason: z.string().nullable(),
  by: z.string(),
  at: z.string(),
  jobs: z.int().describe('The jobs that it places itself, without their children'),
});
export type ListedRule = z.infer<typeof ruleSchema>;

export const previewSchema = z.object({
  caught: z.int().describe('Jobs that the rule would place, children included'),
  moved: z.int().describe('Those of them that follow a relative into another activity today'),
  outranked: z
    .int()
    .describe('Jobs that fit the pattern, but stay where a person, their facet or an older rule put them'),
  sample: z.array(nameSchema),
});
export type Preview = z.infer<typeof previewSchema>;

const SAMPLE = 100;

export async function listRules(db: Reader): Promise<ListedRule[]> {
  const placed = groupBy(await selectAssignments(db), (one) => one.viaId);
  const rules = (await loadRules(db)).filter(({ body }) => !isHidden(db, body));
  return rules.map((rule) => {
    const { createdAt: _, ...body } = rule.body;
    return { id: rule.id, ...body, ...statedBy(rule), jobs: placed.get(rule.id)?.length ?? 0 };
  });
}

async function getRule(db: Reader, id: string): Promise<ListedRule> {
  return found(byId(await listRules(db)).get(id), 'notFound.rule');
}

/** Places every job as if the rule stood, and writes nothing. */
export async function previewRule(db: Reader, wanted: Name): Promise<Preview> {
  const trial = randomId();
  const body = { ...wanted, activityId: trial, reason: null, createdAt: 0 };
  const rule = { id: trial, revision: 0, at: 0, by: COMMAND_LINE, action: '', body };
  const jobs = await selectJobs(db);
  const policy = await loadPolicy(db);
  const today = indexBy(await selectAssignments(db), (one) => one.jobId);
  const assignments = placeJobs(jobs, await selectJobLinks(db), { ...policy, rules: [...policy.rules, rule] });
  const taken = new Set(assignments.filter((one) => one.activityId === trial).map((one) => one.jobId));
  const caught = visible(db, jobs).filter(({ id }) => taken.has(id));
  return {
    caught: caught.length,
    moved: caught.filter(({ id }) => today.get(id)?.via).length,
    outranked: jobs.filter((job) => ruleCatches(wanted, job) && !taken.has(job.id)).length,
    sample: sortByName(caught).slice(0, SAMPLE).map(nameOf),
  };
}

export function addRule(
  store: Store,
  actor: Actor,
  { namespace, name, ...input }: z.infer<typeof newRuleSchema>,
): Promise<ListedRule> {
  return store.transaction(async (tx) => {
    const { destination, changes } = await resolveDestination(tx, actor, input);
    const id = randomId();
    const createdAt = Math.max(Date.now(), ((await loadRules(tx)).at(-1)?.body.createdAt ?? 0) + 1);
    const rule = ruleDocuments.change(id, { ...destination, namespace, name, createdAt });
    await recordAct(tx, actor, { action: 'rule.add', changes: [...changes, rule] });
    await resolveAllAssignments(tx);
    return getRule(tx, id);
  });
}

export function removeRule(store: Store, actor: Actor, id: string): Promise<ListedRule> {
  return store.transaction(async (tx) => {
    const rule = await getRule(tx, id);
    await recordAct(tx, actor, { action: 'rule.remove', changes: [ruleDocuments.change(id, null)] });
    await resolveAllAssignments(tx);
    return rule;
  });
}
