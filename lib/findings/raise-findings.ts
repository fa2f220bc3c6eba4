import type { FindingRow, OccurrenceRow } from '@/db/queries/findings';
import { deleteOccurrences, insertFindings, insertOccurrences, recountFindings } from '@/db/queries/findings';
import { selectJobs } from '@/db/queries/jobs';
import { selectRunsOfCommit } from '@/db/queries/runs';
import type { Transaction } from '@/db/store';
import { byId, sameJson } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { CommitCheck } from '@/lib/lineage/commit-check';
import { provenanceUnder } from '@/lib/lineage/commit-check';
import { nameOf } from '@/lib/lineage/identity';
import type { Job } from '@/lib/lineage/job-facts';
import { asJobs, processingOf } from '@/lib/lineage/job-facts';
import type { ProjectedLineage } from '@/lib/lineage/project';
import type { Run } from '@/lib/lineage/run-facts';
import { asRuns } from '@/lib/lineage/run-facts';
import type { Name } from '@/lib/openlineage/naming';
import type { ObservedRun } from './rule';
import { RULES } from './rules';

interface Raised {
  finding: FindingRow;
  occurrence: OccurrenceRow;
}

export function observe({ firstSeen, state, facts }: Run, job: Name, check: CommitCheck | undefined): ObservedRun {
  const outcomes = [undefined, ...(check?.outcomes ?? [])];
  const since = outcomes.filter((_, index) => firstSeen < (outcomes[index + 1]?.at ?? Number.POSITIVE_INFINITY));
  return {
    job: nameOf(job),
    firstSeen,
    state,
    facts,
    readings: since.map((outcome) => provenanceUnder(facts, outcome)),
  };
}

function raisedBy(run: Run | undefined, job: Job | undefined, check: CommitCheck | undefined): Raised[] {
  if (!run || !job || job.environment || run.runId === null) return [];
  const [{ purpose }, observed] = [processingOf(run.facts), observe(run, job, check)];
  return RULES.flatMap((rule) =>
    (rule.inspect?.(observed) ?? []).map(({ subject, at }) => {
      const id = digest(rule.id, subject);
      return {
        finding: {
          id,
          rule: rule.id,
          subject,
          jobId: job.id,
          purpose,
          runKey: run.id,
          occurrences: 0,
          firstSeen: at,
          lastSeen: at,
        },
        occurrence: { findingId: id, runKey: run.id, at, purpose },
      };
    }),
  );
}

/** Replaces what each run gave rise to before with what it gives rise to now. */
async function replace(tx: Transaction, pairs: Raised[][][]): Promise<void> {
  const changed = pairs.filter(([before, after]) => !sameJson(before, after));
  if (changed.length === 0) return;
  const [withdrawn, raised] = [
    changed.flatMap(([before]) => before ?? []),
    changed.flatMap(([, after]) => after ?? []),
  ];
  const differences = new Map<string, number>();
  for (const { finding } of withdrawn) differences.set(finding.id, (differences.get(finding.id) ?? 0) - 1);
  for (const { finding } of raised) differences.set(finding.id, (differences.get(finding.id) ?? 0) + 1);

  await deleteOccurrences(
    tx,
    withdrawn.map(({ occurrence }) => occurrence),
  );
  await insertFindings(
    tx,
    raised.map(({ finding }) => finding),
  );
  await insertOccurrences(
    tx,
    raised.map(({ occurrence }) => occurrence),
  );
  await recountFindings(tx, [...differences]);
}

export async function raiseFindings(tx: Transaction, { runs, jobs, checks }: ProjectedLineage): Promise<void> {
  await replace(
    tx,
    runs.map(({ before, after }) =>
      [before, after].map((run) => raisedBy(run, jobs.get(after.jobId ?? ''), checks.get(run?.commitCheckId ?? null))),
    ),
  );
}

/** After a repository has given a new answer about a commit. */
export async function reconsiderCommit(tx: Transaction, before: CommitCheck, after: CommitCheck): Promise<void> {
  const runs = asRuns(await selectRunsOfCommit(tx, after.id));
  const jobs = byId(asJobs(await selectJobs(tx, new Set(runs.flatMap((run) => run.jobId ?? [])))));
  await replace(
    tx,
    runs.map((run) => [before, after].map((check) => raisedBy(run, jobs.get(run.jobId ?? ''), check))),
  );
}
