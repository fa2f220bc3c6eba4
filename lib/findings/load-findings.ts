import type { ConditionRow } from '@/db/queries/conditions';
import { selectConditions } from '@/db/queries/conditions';
import { type FindingRow, selectFindings, tallyOccurrences } from '@/db/queries/findings';

import type { Reader } from '@/db/store';
import { listUsers } from '@/lib/auth/users';
import { byId, sortBy } from '@/lib/base/collections';
import { oncePer } from '@/lib/base/memo';
import { DAY_MS, isoDate, isoTime } from '@/lib/base/time';
import type { Translator } from '@/lib/language/translate';
import { checksOf } from '@/lib/lineage/commit-check';
import { jobIdOf } from '@/lib/lineage/identity';
import { loadPlacements } from '@/lib/register/load-placements';
import { activityOfRun, loadAliases } from '@/lib/register/policy';
import { decisionDocuments, FINDING_STATUSES, isPending, statusOf, taskDocuments } from './decisions';
import type { Finding } from './finding';
import { decided } from './finding';
import { incidentFinder } from './incidents';
import { observe } from './raise-findings';
import type { Account, Subject } from './rule';
import { SEVERITIES } from './rule';
import type { RuleId } from './rules';
import { ruleOf } from './rules';
import { latestRunsOf } from './scene';
import { lastSurvey } from './survey';
import { loadRuleSettings } from './tuning';

/** A finding from runs belongs to whichever activity its job and purpose belong to now. */
type Row = ConditionRow & { subject: Subject; account: Account; run?: Pick<FindingRow, 'jobId' | 'purpose'> };

const asRow = oncePer(({ jobId, purpose, ...row }: FindingRow) => ({
  ...row,
  account: {},
  activityId: null,
  closedAt: null,
  run: { jobId, purpose },
}));

/** Findings from runs and from surveys, in one shape. */
async function loadRows(db: Reader, asOf: number | undefined): Promise<Row[]> {
  const raised = await selectFindings(db);
  const then = byId(
    asOf === undefined
      ? []
      : await tallyOccurrences(
          db,
          raised.map(({ id }) => id),
          asOf,
        ),
  );
  const rows = [
    ...raised.map((row) => asRow(then.has(row.id) ? { ...row, ...then.get(row.id) } : row)),
    ...(await selectConditions(db)),
  ];
  return rows.filter((row) => row.firstSeen <= (asOf ?? row.firstSeen)) as Row[];
}

async function recoveredAmong(db: Reader, rows: Row[], until: number): Promise<Set<string>> {
  const watched = rows.flatMap(({ id, rule, subject: { job, commit }, lastSeen }) =>
    job && ruleOf(rule).recoveredBy ? { id, rule, job, jobId: jobIdOf(job), commit, lastSeen } : [],
  );
  const latest = await latestRunsOf(db, new Set(watched.map(({ jobId }) => jobId)));
  // Only a finding about a commit asks what the repository said of the latest one.
  const checks = await checksOf(
    db,
    watched.flatMap(({ jobId, commit }) => (commit !== undefined && latest.get(jobId)) || []),
  );
  const recovered = watched.filter(({ rule, job, jobId, lastSeen }) => {
    const run = latest.get(jobId);
    return (
      run &&
      run.lastSeen >= lastSeen &&
      run.lastSeen <= until &&
      ruleOf(rule).recoveredBy?.(observe(run, job, checks.get(run.commitCheckId)))
    );
  });
  return new Set(recovered.map(({ id }) => id));
}

/** A row stays the same object until it changes. */
const wordsIn = oncePer((t: Translator) =>
  oncePer(({ rule, subject: { job, dataset, commit }, account, firstSeen, lastSeen }: Row) => ({
    headline: t(`rule.${ruleOf(rule).id}.headline`, {
      job: job?.name ?? '',
      subject: (dataset ?? job)?.name ?? '',
      commit: commit?.slice(0, 8) ?? '',
      activity: account.activity ?? '',
      source: account.source ?? '',
    }),
    details: account.details?.[t.language] ?? [],
    firstSeen: isoTime(firstSeen),
    lastSeen: isoTime(lastSeen),
  })),
);

/** Undecided first, then the gravest, then the newest. With `asOf`, what was decided later is left out. */
export async function loadFindings(db: Reader, t: Translator, asOf?: number, only?: RuleId): Promise<Finding[]> {
  const [rows, until] = [
    (await loadRows(db, asOf)).filter(({ rule }) => rule === (only ?? rule)),
    asOf ?? Number.POSITIVE_INFINITY,
  ];
  const [decisions, tasks] = [
    byId(await decisionDocuments.all(db, { asOf })),
    byId(await taskDocuments.all(db, { asOf })),
  ];
  const [settingOf, sensitive] = [await loadRuleSettings(db, asOf), new Set((await lastSurvey(db)).sensitive)];
  const [recovered, incidentOf] = [await recoveredAmong(db, rows, until), await incidentFinder(db, rows)];
  const [users, today] = [byId(await listUsers(db)), isoDate(asOf ?? Date.now())];

  const [placements, aliases, wordsOf] = [await loadPlacements(db), await loadAliases(db), wordsIn(t)];

  const findingOf = (row: Row): Finding => {
    const { id, subject, occurrences, run } = row;
    const { headline, details, firstSeen, lastSeen } = wordsOf(row);
    const activityId = run ? activityOfRun(run.purpose, placements.get(run.jobId ?? ''), aliases) : row.activityId;
    const rule = ruleOf(row.rule);
    const [setting, decision, task] = [settingOf(rule, activityId), decisions.get(id), tasks.get(id)?.body];
    const gone = row.closedAt !== null && row.closedAt <= until;
    const status = statusOf(decision?.body, row.lastSeen, today);
    const muted = isPending({ status }) && (!setting.enabled || (rule.inspect && occurrences < setting.threshold));
    const assignee = users.get(task?.assigneeId ?? '');
    return {
      id,
      rule: rule.id,
      kind: rule.kind,
      severity:
        setting.severity ??
        SEVERITIES[SEVERITIES.indexOf(rule.severity) + Number(sensitive.has(activityId ?? ''))] ??
        'critical',
      status: gone && rule.kind !== 'control' ? 'closed' : muted ? 'muted' : status,
      recovered: rule.kind === 'control' && ((gone && setting.enabled) || recovered.has(id)),
      subject,
      headline,
      details,
      incidentId: incidentOf(id),
      occurrences,
      activityId,
      firstSeen,
      lastSeen,
      decision: decision ? decided(decision) : null,
      assignee: assignee ? { id: assignee.id, name: assignee.name } : null,
      dueOn: task?.dueOn ?? null,
    };
  };
  // A DAG fails after its task, so within a day the earlier finding is the likelier cause and leads its incident.
  return sortBy(
    rows.map((row) => ({ finding: findingOf(row), at: row.lastSeen })),
    ({ finding }) => (isPending(finding) ? 0 : FINDING_STATUSES.indexOf(finding.status)),
    ({ finding }) => -SEVERITIES.indexOf(finding.severity),
    ({ at }) => -Math.floor(at / DAY_MS),
    ({ at }) => at,
    ({ finding }) => finding.id,
  ).map(({ finding }) => finding);
}
