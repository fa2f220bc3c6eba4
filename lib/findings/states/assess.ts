import { selectActivityRows } from '@/db/queries/activities';
import { selectAssignments } from '@/db/queries/assignments';
import { selectFormerDocumentIds } from '@/db/queries/documents';
import { selectRecentRuns, selectRuns } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { byId, idsOf, indexBy, isPresent, pluck } from '@/lib/base/collections';
import { isoDate } from '@/lib/base/time';
import type { Collection, Revision } from '@/lib/evidence/documents';
import { checksOf } from '@/lib/lineage/commit-check';
import { type Followed, followNames, standingWord } from '@/lib/lineage/naming/former-ids';
import type { Run } from '@/lib/lineage/run-facts';
import { activityOfRun, loadAliases } from '@/lib/register/assignment/policy';
import { decisionDocuments, isPending, statusOf, taskDocuments } from '../decisions/decisions';
import { loadRuleSettings } from '../decisions/tuning';
import { decided } from '../finding';
import { ruleOf } from '../rules';
import { SEVERITIES } from '../severity';
import { causesOf } from './incidents';
import { observe } from './raise';
import { type FindingState, type Observation, ownerOf, stateIn } from './state';

/** By job, leaving out runs that are still under way. */
export async function latestRunsOf(db: Reader, jobIds: string[]): Promise<Map<string | null, Run>> {
  const ids = (await selectRecentRuns(db, new Set(jobIds), 1)).map(({ id }) => id);
  return indexBy(await selectRuns(db, ids), (run) => run.jobId);
}

/** Tells whether a job's latest run, if it had ended by `until`, shows that the control works again. */
async function recoveryFinder(db: Reader, all: Observation[], until: number): Promise<(one: Observation) => boolean> {
  const watched = all.filter(({ rule }) => ruleOf(rule).recoveredBy);
  const latest = await latestRunsOf(
    db,
    watched.map(({ subject }) => ownerOf(subject)),
  );
  const checks = await checksOf(db, [...latest.values()]);
  return ({ rule, subject, lastSeen }) => {
    const run = latest.get(ownerOf(subject));
    if (!run || !subject.job || run.lastSeen < lastSeen || run.lastSeen > until) return false;
    return ruleOf(rule).recoveredBy?.(observe(run, subject.job, checks.get(run.commitCheckId))) ?? false;
  };
}

async function saidAbout<Body>(
  db: Reader,
  documents: Collection<Body>,
  findingIds: string[],
  asOf: number | undefined,
): Promise<Map<string, Followed<Revision<Body>>[]>> {
  const ids = [...findingIds, ...(await selectFormerDocumentIds(db, documents.kind, findingIds))];
  return followNames(db, await documents.all(db, { ids, asOf }), ({ id }) => id);
}

/** Lays decisions, settings and later runs beside what the rules saw. With `asOf`, what came later is left out. */
export async function assess(db: Reader, all: Observation[], now: number, asOf?: number): Promise<FindingState[]> {
  if (all.length === 0) return [];
  const ids = idsOf(all);
  const until = asOf ?? Number.POSITIVE_INFINITY;
  const decisions = await saidAbout(db, decisionDocuments, ids, asOf);
  const tasks = await saidAbout(db, taskDocuments, ids, asOf);
  const settingOf = await loadRuleSettings(db, asOf);
  const aliases = await loadAliases(db, asOf);
  const assignments = indexBy(
    await selectAssignments(
      db,
      all.map(({ subject }) => ownerOf(subject)),
    ),
    ({ jobId }) => jobId,
  );
  // A finding from runs belongs to whichever activity its job and purpose belong to now.
  const activityOf = ({ rule, purpose, subject, activityId }: Observation): string | null =>
    ruleOf(rule).onRun ? activityOfRun(purpose, assignments.get(ownerOf(subject)), aliases) : activityId;
  const activities = byId(await selectActivityRows(db, all.map(activityOf).filter(isPresent)));
  const runs = byId(await selectRuns(db, pluck(all, 'runKey')));
  const hasRecovered = await recoveryFinder(db, all, until);

  return all.map((one) => {
    const rule = ruleOf(one.rule);
    const activityId = activityOf(one);
    const activity = activities.get(activityId ?? '');
    const setting = settingOf(rule, activityId);
    const decision = standingWord(decisions.get(one.id)?.filter(({ partial }) => !partial) ?? []);
    const task = standingWord(tasks.get(one.id) ?? [])?.body;
    const gone = one.closedAt !== null && one.closedAt <= until;
    const status = statusOf(decision, one, isoDate(now));
    const muted = isPending({ status }) && (!setting.enabled || (rule.onRun && one.occurrences < setting.threshold));
    const graver = Number(activity?.sensitive === true && activity.status !== 'retired');
    return stateIn({
      ...one,
      activityId,
      severity:
        setting.severity ??
        SEVERITIES[SEVERITIES.indexOf(one.details.severity ?? rule.severity) + graver] ??
        'critical',
      status: one.details.folded ? '' : gone && rule.kind !== 'control' ? 'closed' : muted ? 'muted' : status,
      recovered: rule.kind === 'control' && ((gone && setting.enabled) || hasRecovered(one)),
      decision: decision ? decided(decision) : null,
      assigneeId: task?.assigneeId ?? null,
      dueOn: task?.dueOn ?? null,
      causes: one.details.folded ? [] : causesOf(one, runs.get(one.runKey ?? '')),
    });
  });
}
