import {
  deleteOccurrences,
  type FindingRow,
  insertFindings,
  insertOccurrences,
  type OccurrenceRow,
  recountFindings,
} from '@/db/queries/findings';
import type { Transaction } from '@/db/store';
import { sameJson } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { nameOf } from '@/lib/lineage/identity';
import { type Job, processingOf } from '@/lib/lineage/job-facts';
import type { ProjectedLineage } from '@/lib/lineage/project';
import type { Run } from '@/lib/lineage/run-facts';
import { RULES } from './rules';

interface Raised {
  finding: FindingRow;
  occurrence: OccurrenceRow;
}

function raisedBy(run: Run | undefined, job: Job | undefined): Raised[] {
  if (!run || !job || run.runId === null) return [];
  const { purpose } = processingOf(run.facts);
  return RULES.flatMap((rule) =>
    rule.inspect({ job: nameOf(job), firstSeen: run.firstSeen, facts: run.facts }).map(({ subject, at }) => {
      const id = digest(rule.id, subject);
      return {
        finding: { id, rule: rule.id, subject, jobId: job.id, purpose, occurrences: 0, firstSeen: at, lastSeen: at },
        occurrence: { findingId: id, runKey: run.id, at, purpose },
      };
    }),
  );
}

/** Replaces what each run gave rise to before with what it gives rise to now. */
export async function raiseFindings(tx: Transaction, { runs, jobs }: ProjectedLineage): Promise<void> {
  const changed = runs
    .map(({ before, after }) => [before, after].map((run) => raisedBy(run, jobs.get(after.jobId ?? ''))))
    .filter(([before, after]) => !sameJson(before, after));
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
