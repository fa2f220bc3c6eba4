import { insertCommitChecks } from '@/db/queries/commit-checks';
import { putRuns, selectRuns } from '@/db/queries/runs';
import type { Transaction } from '@/db/store';
import { byId, isPresent, pluck, required } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { type CommitCheck, checksOf, commitReportOf } from '../commit-check';
import { identify, jobIdOf, runKeyOf } from '../identity';
import { ioSetIdOf } from '../io-set';
import type { ResolvedEvent } from '../naming/resolve-event';
import { foldRun, NO_FACTS, type RunFacts, stateOf } from '../run-facts';
import { current } from '../stamp';
import { statementsOf, storeStatements } from '../statements';
import { countRuns, ensureIoSets, type RunUpdate } from './io-sets';
import { linkSharedRuns, type SharedRuns } from './shared-runs';

/** Each static event stands alone: its inputs are never joined to another's outputs. */
function keyOf({ job, run, time, datasets }: ResolvedEvent): string {
  if (job && run) return runKeyOf(job.name, run.runId);
  if (job?.declared) return digest('declared', job.name);
  return digest(
    'static',
    job?.name,
    time,
    datasets.map(({ side, sent }) => side + identify(sent).id),
  );
}

function laterDeclaration(held: RunFacts, stated: RunFacts): RunFacts {
  const rank = ({ declared, cited }: RunFacts): string => `${declared?.[0] ?? ''}${current(cited) ?? ''}`;
  return rank(stated) > rank(held) ? stated : held;
}

type Folding = { event: ResolvedEvent; facts: RunFacts; firstSeen: number; lastSeen: number };

export interface ProjectedRuns {
  changes: RunUpdate[];
  /** For each event, the number of edges that its run now has. */
  edges: number[];
  /** Of the commits that the runs named, before or now. */
  checks: Map<string | null, CommitCheck>;
  shared: SharedRuns;
}

async function ensureChecks(
  tx: Transaction,
  changes: RunUpdate[],
  reports: CommitCheck[],
): Promise<ProjectedRuns['checks']> {
  const checks = await checksOf(
    tx,
    changes.flatMap(({ before, after }) => (before ? [before, after] : after)),
  );
  const fresh = byId(reports.filter(({ id }) => !checks.has(id)));
  await insertCommitChecks(tx, fresh.values());
  for (const check of fresh.values()) checks.set(check.id, check);
  return checks;
}

export async function projectRuns(tx: Transaction, events: ResolvedEvent[]): Promise<ProjectedRuns> {
  const keyed = events.map((event) => ({ event, key: keyOf(event), stated: statementsOf(event) }));
  await storeStatements(
    tx,
    keyed.flatMap(({ stated }) => stated.map(([, statement]) => statement).filter(isPresent)),
  );

  const stored = byId(await selectRuns(tx, new Set(pluck(keyed, 'key'))));
  const folded = new Map<string, Folding>();
  for (const one of keyed) {
    const at = one.event.time.ms;
    const held = folded.get(one.key) ?? stored.get(one.key) ?? { facts: NO_FACTS, firstSeen: at, lastSeen: at };
    const fold = (facts: RunFacts): RunFacts =>
      foldRun(
        facts,
        one.event,
        one.stated.map(([slot, statement]) => [slot, statement?.id ?? null]),
      );
    folded.set(one.key, {
      event: one.event,
      facts:
        one.event.job?.declared && !one.event.run ? laterDeclaration(held.facts, fold(NO_FACTS)) : fold(held.facts),
      firstSeen: Math.min(held.firstSeen, at),
      lastSeen: Math.max(held.lastSeen, at),
    });
  }
  const reports: CommitCheck[] = [];
  const changes = Array.from(folded, ([id, { event, facts, firstSeen, lastSeen }]): RunUpdate => {
    const jobId = event.job && jobIdOf(event.job.name);
    const report = commitReportOf(event.job?.name, facts);
    if (report) reports.push(report);
    return {
      environment: event.environment,
      before: stored.get(id),
      after: {
        id,
        runId: event.run?.runId ?? null,
        jobId,
        ioSetId: ioSetIdOf(jobId, !event.run, facts),
        state: stateOf(facts),
        firstSeen,
        lastSeen,
        eventId: required(current(facts.cited), 'cited event'),
        commitCheckId: report?.id ?? null,
        facts,
      },
    };
  });

  const runs = byId(pluck(changes, 'after'));
  const edges = await ensureIoSets(tx, changes);
  const checks = await ensureChecks(tx, changes, reports);
  const shared = await linkSharedRuns(tx, changes, events);
  await putRuns(tx, runs.values());
  await countRuns(tx, changes);
  return {
    changes,
    checks,
    shared,
    edges: keyed.map(({ key }) => edges.get(required(runs.get(key), 'run').ioSetId) ?? 0),
  };
}
