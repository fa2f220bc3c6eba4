import { markDirty } from '@/db/queries/dirty';
import type { FindingRow, OccurrenceRow, Recount } from '@/db/queries/findings';
import { deleteOccurrences, insertFindings, insertOccurrences, recountFindings } from '@/db/queries/findings';
import { selectJobs } from '@/db/queries/jobs';
import { selectRunsOfCommit } from '@/db/queries/runs';
import { type FormerIdRow, insertFormerIds } from '@/db/queries/spellings';
import type { Transaction } from '@/db/store';
import { byId, groupBy, pluck, sameJson } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { CommitCheck } from '@/lib/lineage/commit-check';
import { provenanceUnder } from '@/lib/lineage/commit-check';
import { nameKey, nameOf, runKeyOf } from '@/lib/lineage/identity';
import type { Job } from '@/lib/lineage/job-facts';
import { processingOf } from '@/lib/lineage/job-facts';
import type { ResolvedEvent } from '@/lib/lineage/naming/resolve-event';
import type { ProjectedLineage } from '@/lib/lineage/projection/project';
import type { Run } from '@/lib/lineage/run-facts';
import { type Name, nameWithoutSecrets, spelledName } from '@/lib/openlineage/naming';
import type { ObservedRun } from '../rule';
import { RULES } from '../rules';

interface Raised {
  finding: FindingRow;
  occurrence: OccurrenceRow;
  warning: boolean;
}

export function observe({ firstSeen, state, facts }: Run, job: Name, check: CommitCheck | undefined): ObservedRun {
  return { job: nameOf(job), firstSeen, state, facts, provenance: provenanceUnder(facts, check?.outcomes.at(-1)) };
}

function raisedBy(run: Run | undefined, job: Job | undefined, check: CommitCheck | undefined): Raised[] {
  if (!run || !job || job.environment || run.runId === null) return [];
  const { purpose } = processingOf(run.facts);
  const observed = observe(run, job, check);
  return RULES.flatMap((rule) =>
    (rule.onRun?.(observed) ?? []).map(({ subject, at, warning = false }) => {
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
          warnings: 0,
          firstSeen: at,
          lastSeen: at,
        },
        occurrence: { findingId: id, runKey: run.id, at, purpose },
        warning,
      };
    }),
  );
}

/** Replaces what each run gave rise to before with what it gives rise to now. */
async function replace(tx: Transaction, pairs: Raised[][][]): Promise<void> {
  const changed = pairs.filter(([before, after]) => !sameJson(before, after));
  if (changed.length === 0) return;
  const withdrawn = changed.flatMap(([before]) => before ?? []);
  const raised = changed.flatMap(([, after]) => after ?? []);
  const differences = new Map<string, Recount>();
  const count = ({ finding: { id }, warning }: Raised, step: 1 | -1): void => {
    const { occurrences = 0, warnings = 0 } = differences.get(id) ?? {};
    differences.set(id, { id, occurrences: occurrences + step, warnings: warnings + (warning ? step : 0) });
  };
  for (const one of withdrawn) count(one, -1);
  for (const one of raised) count(one, 1);

  await deleteOccurrences(tx, pluck(withdrawn, 'occurrence'));
  await insertFindings(tx, pluck(raised, 'finding'));
  await insertOccurrences(tx, pluck(raised, 'occurrence'));
  await recountFindings(tx, [...differences.values()]);
  await markDirty(tx, 'run-finding', differences.keys());
}

/** The ids that a run's findings had under the names that this event gave, so that decisions follow them. */
function formerIdsOf({ job, sent, statement, names }: ResolvedEvent, raised: Raised[]): FormerIdRow[] {
  if (!job || !sent.job) return [];
  const sentJob = sent.job.name;
  const datasets = sent.datasets.filter((one) => one.failedChecks.length > 0).map((one) => one.sent);
  const standsFor = (name: Name, dataset: Name): boolean =>
    names.some(
      (one) => nameKey(one.spelling) === nameKey(nameWithoutSecrets(name)) && nameKey(one.dataset) === nameKey(dataset),
    );
  return raised.flatMap(({ finding: { id: currentId, rule, subject } }) => {
    const { dataset } = subject;
    const formerDatasets = dataset ? datasets.filter((one) => standsFor(one, dataset)).map(spelledName) : [undefined];
    return formerDatasets
      .map((former) => digest(rule, { ...subject, job: nameOf(sentJob), ...(former && { dataset: former }) }))
      .filter((id) => id !== currentId)
      .map((id) => ({ id, currentId, partial: statement !== null }));
  });
}

export async function raiseFindings(tx: Transaction, { runs, jobs, checks, events }: ProjectedLineage): Promise<void> {
  // Of a run that changed twice, what it was first and what it is last count.
  const raised = new Map(
    Array.from(
      groupBy(runs, ({ before, after }) => (before ?? after)?.id),
      ([id, own]) => [
        id,
        [own[0]?.before, own.at(-1)?.after].map((run) =>
          raisedBy(run, jobs.get(run?.jobId ?? ''), checks.get(run?.commitCheckId ?? null)),
        ),
      ],
    ),
  );
  await replace(tx, [...raised.values()]);
  if ([...raised.values()].every(([, after]) => after?.length === 0)) return;
  await insertFormerIds(
    tx,
    events.flatMap((event) =>
      event.job && event.run
        ? formerIdsOf(event, raised.get(runKeyOf(event.job.name, event.run.runId))?.[1] ?? [])
        : [],
    ),
  );
}

/** After a repository has given a new answer about a commit. */
export async function reconsiderCommit(tx: Transaction, before: CommitCheck, after: CommitCheck): Promise<void> {
  const runs = await selectRunsOfCommit(tx, after.id);
  const jobs = byId(await selectJobs(tx, new Set(runs.flatMap((run) => run.jobId ?? []))));
  await markDirty(tx, 'job', jobs.keys());
  await replace(
    tx,
    runs.map((run) => [before, after].map((check) => raisedBy(run, jobs.get(run.jobId ?? ''), check))),
  );
}
