import { insertCommitChecks } from '@/db/queries/commit-checks';
import { putRuns, selectRuns } from '@/db/queries/runs';
import type { Transaction } from '@/db/store';
import { together } from '@/db/turns';
import { byId, isPresent, required } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { IdentifiedEvent } from '@/lib/evidence/keep-events';
import type { LineageEvent } from '@/lib/openlineage/event';
import { commitReportOf } from './commit-check';
import { footprintIdOf } from './footprint';
import { identify, jobIdOf, runKeyOf } from './identity';
import { projectFootprints, type RunChange } from './project-footprints';
import { asRuns, foldRun, NO_FACTS, type RunFacts, stateOf } from './run-facts';
import { current } from './stamp';
import { statementsOf, storeStatements } from './statements';

/** Each static event stands alone: its inputs are never joined to another's outputs. */
function keyOf({ job, run, time, datasets }: LineageEvent): string {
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

type Folding = { event: LineageEvent; facts: RunFacts; firstSeen: number; lastSeen: number };

/** Returns how the runs changed, and for each event the number of edges that its run now has. */
export async function projectRuns(
  tx: Transaction,
  events: IdentifiedEvent[],
): Promise<{ changes: RunChange[]; edges: number[] }> {
  const keyed = events.map((one) => ({
    ...one,
    key: keyOf(one.event),
    stated: statementsOf(one.event),
  }));
  const [rows] = await together([
    selectRuns(tx, new Set(keyed.map(({ key }) => key))),
    storeStatements(
      tx,
      keyed.flatMap(({ stated }) => stated.map(([, statement]) => statement).filter(isPresent)),
    ),
  ]);

  const stored = byId(asRuns(rows));
  const folded = new Map<string, Folding>();
  for (const one of keyed) {
    const at = one.event.time.ms;
    const held = folded.get(one.key) ?? stored.get(one.key) ?? { facts: NO_FACTS, firstSeen: at, lastSeen: at };
    const fold = (facts: RunFacts): RunFacts =>
      foldRun(
        facts,
        one,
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
  const changes = Array.from(folded, ([id, { event, ...run }]): RunChange => {
    const jobId = event.job && jobIdOf(event.job.name);
    const footprintId = footprintIdOf(jobId, !event.run, run.facts);
    const eventId = required(current(run.facts.cited), 'cited event');
    return {
      environment: event.environment,
      before: stored.get(id),
      after: {
        ...run,
        id,
        runId: event.run?.runId ?? null,
        jobId,
        footprintId,
        state: stateOf(run.facts),
        eventId,
        commitCheckId: commitReportOf(event.job?.name, run.facts)?.id ?? null,
      },
    };
  });

  const runs = byId(changes.map(({ after }) => after));
  await putRuns(tx, runs.values());
  await insertCommitChecks(
    tx,
    byId([...folded.values()].flatMap(({ event, facts }) => commitReportOf(event.job?.name, facts) ?? [])).values(),
  );
  const edges = await projectFootprints(tx, changes);
  return { changes, edges: keyed.map(({ key }) => edges.get(required(runs.get(key), 'run').footprintId) ?? 0) };
}
