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
  const mentioned = datasets.map(({ side, sent }) => side + identify(sent).id);
  return digest('static', job?.name, time, mentioned);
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
  const runs = changes.flatMap(({ before, after }) => (before ? [before, after] : after));
  const checks = await checksOf(tx, runs);
  const fresh = byId(reports.filter(({ id }) => !checks.has(id)));
  await insertCommitChecks(tx, fresh.values());
  for (const check of fresh.values()) checks.set(check.id, check);
  return checks;
}

export async function projectRuns(tx: Transaction, events: ResolvedEvent[]): Promise<ProjectedRuns> {
  const keyed = events.map((event) => ({ event, key: keyOf(event), stated: statementsOf(event) }));
  const statements = keyed.flatMap(({ stated }) => stated.map(([, statement]) => statement).filter(isPresent));
  await storeStatements(tx, statements);

  const stored = byId(await selectRuns(tx, new Set(pluck(keyed, 'key'))));
  const folded = new Map<string, Folding>();
  for (const { event, key, stated } of keyed) {
    const at = event.time.ms;
    const held = folded.get(key) ?? stored.get(key) ?? { facts: NO_FACTS, firstSeen: at, lastSeen: at };
    const slots = stated.map(([slot, statement]): [string, string | null] => [slot, statement?.id ?? null]);
    const facts =
      event.job?.declared && !event.run
        ? laterDeclaration(held.facts, foldRun(NO_FACTS, event, slots))
        : foldRun(held.facts, event, slots);
    folded.set(key, { event, facts, firstSeen: Math.min(held.firstSeen, at), lastSeen: Math.max(held.lastSeen, at) });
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
  const edgeCounts = keyed.map(({ key }) => edges.get(required(runs.get(key), 'run').ioSetId) ?? 0);
  return { changes, checks, shared, edges: edgeCounts };
}
