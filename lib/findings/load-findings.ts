import type { Reader } from '@/db/store';
import { listUsers } from '@/lib/auth/users';
import { byId } from '@/lib/base/collections';
import { oncePer, untilChanged } from '@/lib/base/memo';
import { DAY_MS, isoDate, isoTime } from '@/lib/base/time';
import type { Revision } from '@/lib/evidence/documents';
import type { Translator } from '@/lib/language/translate';
import { keptUntilRevised } from '@/lib/lineage/following';
import { followNames, standingWord } from '@/lib/lineage/naming/former-ids';
import { loadPlacements } from '@/lib/register/load-placements';
import { type Aliases, activityOfRun, loadAliases } from '@/lib/register/policy';
import type { Decision, Task } from './decisions';
import { decisionDocuments, FINDING_STATUSES, isPending, statusOf, taskDocuments } from './decisions';
import type { Finding } from './finding';
import { decided } from './finding';
import { incidentFinder } from './incidents';
import { recoveryFinder } from './recovery';
import type { RuleId } from './rules';
import { SEVERITIES } from './severity';
import { lastSurvey } from './survey';
import { loadTallies, type Tally } from './tallies';
import { loadRuleSettings, type SettingOf } from './tuning';

/** What people had decided and set by a moment. */
interface Rulings {
  until: number;
  today: string;
  decisions: Revision<Decision>[];
  tasks: Revision<Task>[];
  settingOf: SettingOf;
  aliases: Aliases;
}

async function loadRulings(db: Reader, asOf?: number): Promise<Rulings> {
  return {
    until: asOf ?? Number.POSITIVE_INFINITY,
    today: isoDate(asOf ?? Date.now()),
    decisions: await decisionDocuments.all(db, { asOf }),
    tasks: await taskDocuments.all(db, { asOf }),
    settingOf: await loadRuleSettings(db, asOf),
    aliases: await loadAliases(db, asOf),
  };
}

const presentRulings = keptUntilRevised('rulings on findings', loadRulings);

const NAMED = 2;

function inShort(items: string[], t: Translator): string {
  const named = items.slice(0, NAMED).join('; ');
  return items.length > NAMED ? `${named}; ${t('finding.moreData', { count: items.length - NAMED })}` : named;
}

const wordsIn = oncePer((t: Translator) =>
  oncePer(({ rule, subject: { job, dataset, commit }, account, firstSeen, lastSeen }: Tally) => ({
    headline: t(`rule.${rule.id}.headline`, {
      job: job?.name ?? '',
      subject: (dataset ?? job)?.name ?? '',
      commit: commit?.slice(0, 8) ?? '',
      activity: account.activity ?? '',
      source: account.source ?? '',
      data: inShort(account.data?.[t.language] ?? [], t),
      destination: account.destination?.namespace ?? '',
      stake: account.destination ? 'sends' : account.data ? 'touches' : account.severity === 'low' ? 'warns' : 'none',
      certainty: account.suggested ? 'suggested' : 'known',
    }),
    details: account.details?.[t.language] ?? [],
    firstSeen: isoTime(firstSeen),
    lastSeen: isoTime(lastSeen),
  })),
);

/** A finding with what it is sorted by. */
interface Ranked {
  finding: Finding;
  status: number;
  severity: number;
  day: number;
  at: number;
}

// A DAG fails after its task, so within a day the earlier finding is the likelier cause and leads its incident.
const inOrder = (a: Ranked, b: Ranked): number =>
  a.status - b.status ||
  b.severity - a.severity ||
  b.day - a.day ||
  a.at - b.at ||
  (a.finding.id < b.finding.id ? -1 : 1);

const rankedIn = oncePer((t: Translator) =>
  untilChanged(
    (
      tally: Tally,
      { until, today, settingOf }: Rulings,
      decision: Revision<Decision> | undefined,
      task: Task | undefined,
      activityId: string | null,
      sensitive: boolean,
      recovered: boolean,
      incidentId: string,
      assigneeName: string | undefined,
    ): Ranked => {
      const { id, rule, subject, account, occurrences, closedAt, lastSeen: at } = tally;
      const { headline, details, firstSeen, lastSeen } = wordsIn(t)(tally);
      const setting = settingOf(rule, activityId);
      const gone = closedAt !== null && closedAt <= until;
      const status = statusOf(decision?.body, at, today);
      const muted = isPending({ status }) && (!setting.enabled || (rule.inspect && occurrences < setting.threshold));
      const finding: Finding = {
        id,
        rule: rule.id,
        kind: rule.kind,
        severity:
          setting.severity ??
          SEVERITIES[SEVERITIES.indexOf(account.severity ?? rule.severity) + Number(sensitive)] ??
          'critical',
        status: gone && rule.kind !== 'control' ? 'closed' : muted ? 'muted' : status,
        recovered: rule.kind === 'control' && ((gone && setting.enabled) || recovered),
        subject,
        headline,
        destination: account.destination,
        details,
        incidentId,
        occurrences,
        activityId,
        firstSeen,
        lastSeen,
        decision: decision ? decided(decision) : null,
        assignee: task?.assigneeId && assigneeName !== undefined ? { id: task.assigneeId, name: assigneeName } : null,
        dueOn: task?.dueOn ?? null,
      };
      return {
        finding,
        status: isPending(finding) ? 0 : FINDING_STATUSES.indexOf(finding.status),
        severity: SEVERITIES.indexOf(finding.severity),
        day: Math.floor(at / DAY_MS),
        at,
      };
    },
  ),
);

/**
 * Undecided first, then the gravest, then the newest. With `asOf`, what was decided later is left out. A finding stays
 * the same object until it changes, and callers must not change it.
 */
export async function loadFindings(db: Reader, t: Translator, asOf?: number, only?: RuleId): Promise<Finding[]> {
  const tallies = (await loadTallies(db, asOf)).filter(({ rule }) => rule.id === (only ?? rule.id));
  const rulings = await (asOf === undefined ? presentRulings(db) : loadRulings(db, asOf));
  const [hasRecovered, incidentOf] = [
    await recoveryFinder(db, tallies, rulings.until),
    await incidentFinder(db, tallies),
  ];
  const [sensitive, users] = [new Set((await lastSurvey(db)).sensitive), byId(await listUsers(db))];
  const [placements, ranked] = [await loadPlacements(db), rankedIn(t)];
  const decisions = await followNames(db, rulings.decisions, ({ id }) => id);
  const tasks = await followNames(db, rulings.tasks, ({ id }) => id);

  return tallies
    .map((tally) => {
      const { id, rule, jobId, purpose } = tally;
      // A finding from runs belongs to whichever activity its job and purpose belong to now.
      const activityId = rule.inspect
        ? activityOfRun(purpose, placements.get(jobId ?? ''), rulings.aliases)
        : tally.activityId;
      const decided = decisions.get(id)?.filter(({ partial }) => !partial);
      const given = tasks.get(id);
      const task = given && standingWord(given)?.body;
      const assignee = users.get(task?.assigneeId ?? '');
      return ranked(
        tally,
        rulings,
        decided && standingWord(decided),
        task,
        activityId,
        sensitive.has(activityId ?? ''),
        hasRecovered(tally),
        incidentOf(id),
        assignee?.name,
      );
    })
    .sort(inOrder)
    .map(({ finding }) => finding);
}
