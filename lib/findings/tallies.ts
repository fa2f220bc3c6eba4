import { type ConditionRow, selectConditions } from '@/db/queries/conditions';
import { type FindingRow, selectFindings, tallyOccurrences } from '@/db/queries/findings';
import type { Reader } from '@/db/store';
import { byId, isPresent } from '@/lib/base/collections';
import { oncePer } from '@/lib/base/memo';
import { following } from '@/lib/lineage/following';
import { jobIdOf } from '@/lib/lineage/identity';
import { withoutSecretsIn } from '@/lib/openlineage/secrets';
import type { Account, Rule, Subject } from './rule';
import { type RuleId, ruleOf } from './rules';

/** What a rule has seen of one subject, before anybody decides on it. It stays the same object until that changes. */
export interface Tally extends Omit<ConditionRow, 'rule'> {
  rule: Rule<RuleId>;
  subject: Subject;
  account: Account;
  jobId: string | null;
  /** Of the latest occurrence, for a rule that inspects runs. */
  purpose: string | null;
}

type Stored = (ConditionRow | FindingRow) & Partial<ConditionRow & Omit<FindingRow, 'runKey'>>;

// Field by field, because V8 reads thousands of objects of one shape far quicker than spread ones.
const tallyOf = oncePer((row: Stored): Tally => {
  // A condition that an earlier release noted may name a connection string whole.
  const subject = withoutSecretsIn(row.subject as Subject);
  return {
    id: row.id,
    rule: ruleOf(row.rule),
    subject,
    account: row.warnings === row.occurrences ? { severity: 'low' } : withoutSecretsIn(row.account ?? {}),
    activityId: row.activityId ?? null,
    jobId: row.jobId ?? (subject.job ? jobIdOf(subject.job) : null),
    purpose: row.purpose ?? null,
    runKey: row.runKey,
    occurrences: row.occurrences,
    firstSeen: row.firstSeen,
    lastSeen: row.lastSeen,
    closedAt: row.closedAt ?? null,
  };
});

/** An event bears on the findings of its own job alone. An act, such as a commit's check, may bear on any. */
const presentlyRaised = following<Tally[]>('findings from runs', async (db, earlier) => {
  if (!earlier?.news.eventsOnly) return (await selectFindings(db)).map(tallyOf);
  const { jobIds } = earlier.news;
  const read = await selectFindings(db, { jobIds: [...jobIds].filter(isPresent) });
  return [...earlier.value.filter(({ jobId }) => !jobIds.has(jobId)), ...read.map(tallyOf)];
});

async function raisedAsOf(db: Reader, asOf: number): Promise<Tally[]> {
  const raised = await selectFindings(db);
  const ids = raised.map(({ id }) => id);
  const then = byId(await tallyOccurrences(db, ids, asOf));
  return raised.map((row) =>
    tallyOf({
      ...row,
      ...then.get(row.id),
      warnings: row.warnings === row.occurrences ? (then.get(row.id)?.occurrences ?? row.warnings) : 0,
    }),
  );
}

/** Those from runs and those from surveys, as they stand or stood at `asOf`. */
export async function loadTallies(db: Reader, asOf?: number): Promise<Tally[]> {
  const surveyed = (await selectConditions(db)).map(tallyOf).filter(({ account }) => !account.folded);
  if (asOf === undefined) return [...(await presentlyRaised(db)), ...surveyed];
  return [...(await raisedAsOf(db, asOf)), ...surveyed].filter(({ firstSeen }) => firstSeen <= asOf);
}
