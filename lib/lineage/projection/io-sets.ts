import { markDirty } from '@/db/queries/dirty';
import {
  insertIoSetEnds,
  insertIoSetStatements,
  insertIoSets,
  recountIoSets,
  selectIoSets,
} from '@/db/queries/io-sets';
import { logSize } from '@/db/queries/log';
import { selectStatements } from '@/db/queries/statements';
import type { Transaction } from '@/db/store';
import { byId, indexBy, pluck, required } from '@/lib/base/collections';
import { mapSaid } from '@/lib/openlineage/event';
import { purposeId } from '../identity';
import { layOutIoSet, statementsInForce } from '../io-set';
import { processingOf } from '../job-facts';
import { hasFailed, type Run } from '../run-facts';
import { current } from '../stamp';

export interface RunChange {
  environment: string | null;
  before: Run | undefined;
  /** Undefined for a run that is taken out, to be projected again. */
  after: Run | undefined;
}

export type RunUpdate = RunChange & { after: Run };

/** Makes the IO sets that are new, and returns the number of edges in each run's IO set. */
export async function ensureIoSets(tx: Transaction, changes: RunUpdate[]): Promise<Map<string, number>> {
  const wanted = indexBy(changes, ({ after }) => after.ioSetId);
  const edges = new Map((await selectIoSets(tx, wanted.keys())).map((row) => [row.id, row.edges]));
  const fresh = [...wanted.values()]
    .filter(({ after }) => !edges.has(after.ioSetId))
    .map(({ after, environment }) => ({ ...after, environment }));
  if (fresh.length === 0) return edges;

  const statementIds = fresh.flatMap((run) => statementsInForce(run.facts));
  const statements = byId(await selectStatements(tx, statementIds));
  const laidOut = fresh.map((run) => {
    const inForce = statementsInForce(run.facts).map((id) => required(statements.get(id), 'statement'));
    return { run, inForce, ...layOutIoSet(run.ioSetId, run.facts, inForce) };
  });
  const rows = laidOut.map(({ run, edges }) => ({
    ...run,
    ...processingOf(run.facts),
    purposeId: mapSaid(processingOf(run.facts).purpose, purposeId) ?? null,
    id: run.ioSetId,
    isStatic: run.runId === null,
    declaration: current(run.facts.declared),
    edges,
    runs: 0,
    failedRuns: 0,
    completedRuns: 0,
  }));
  await insertIoSets(tx, rows);
  await insertIoSetEnds(tx, pluck(laidOut, 'ends').flat());
  await insertIoSetStatements(
    tx,
    laidOut.flatMap(({ run, inForce }) => inForce.map(({ id }) => ({ statementId: id, ioSetId: run.ioSetId }))),
  );
  for (const one of laidOut) edges.set(one.run.ioSetId, one.edges);
  return edges;
}

/** Moves each run from its old IO set to its new one. The runs must have been written already. */
export async function countRuns(tx: Transaction, changes: RunChange[]): Promise<void> {
  const counts = new Map<string, { id: string; runs: number; failedRuns: number; completedRuns: number }>();
  const count = ({ ioSetId: id, state }: Run, step: 1 | -1): void => {
    const own = counts.get(id) ?? { id, runs: 0, failedRuns: 0, completedRuns: 0 };
    own.runs += step;
    if (state === 'COMPLETE') own.completedRuns += step;
    if (hasFailed(state)) own.failedRuns += step;
    counts.set(id, own);
  };
  for (const { before, after } of changes) {
    if (before) count(before, -1);
    if (after) count(after, 1);
  }
  await recountIoSets(tx, [...counts.values()]);
  await markDirty(tx, 'footprint', counts.keys(), (await logSize(tx)) - 1);
}
