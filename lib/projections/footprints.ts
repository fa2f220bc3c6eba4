import { selectFootprintEnds, selectFootprintStatements, selectFootprints } from '@/db/queries/footprints';
import { selectJobs } from '@/db/queries/jobs';
import { byId, groupBy, sortBy, sortedSet } from '@/lib/base/collections';
import { footprintHistory, type KnownFootprint } from '@/lib/lineage/graph/source';
import { nameOf } from '@/lib/lineage/identity';
import type { Step } from './step';

/** Keeps what views of the past need of the graph. */
export const projectFootprints: Step = async (tx, ids, now) => {
  const live = (await selectFootprints(tx, ids)).filter((one) => one.runs > 0 && one.edges > 0 && !one.environment);
  const liveIds = live.map(({ id }) => id);
  const jobs = byId(
    await selectJobs(
      tx,
      live.flatMap(({ jobId }) => jobId ?? []),
    ),
  );
  const ends = groupBy(
    (await selectFootprintEnds(tx, liveIds)).filter(({ bundle }) => bundle > 0),
    (end) => end.footprintId,
  );
  const statements = groupBy(await selectFootprintStatements(tx, liveIds), (one) => one.footprintId);
  const states = live.map((footprint): [string, KnownFootprint] => {
    const job = jobs.get(footprint.jobId ?? '');
    const bundles = groupBy(
      sortBy(ends.get(footprint.id) ?? [], (end) => end.bundle),
      (end) => end.bundle,
    );
    return [
      footprint.id,
      {
        footprint,
        job: job ? nameOf(job) : null,
        bundles: Array.from(bundles.values(), (own) => {
          const on = (side: string): string[] =>
            sortedSet(own.flatMap((end) => (end.side === side ? end.datasetId : [])));
          return { input: on('input'), output: on('output') };
        }),
        statementIds: sortedSet(statements.get(footprint.id)?.map(({ statementId }) => statementId) ?? []),
      },
    ];
  });
  await footprintHistory.record(tx, ids, new Map(states), now);
};
