import { selectIoSetEnds, selectIoSetStatements, selectIoSets } from '@/db/queries/io-sets';
import { selectJobs } from '@/db/queries/jobs';
import { byId, groupBy, idsOf, pluck, sortBy, sortedSet } from '@/lib/base/collections';
import { ioSetHistory, type KnownIoSet } from '@/lib/lineage/graph/source';
import { nameOf } from '@/lib/lineage/identity';
import type { Step } from './step';

/** Keeps what views of the past need of the graph. */
export const projectIoSets: Step = async (tx, ids, now) => {
  const live = (await selectIoSets(tx, ids)).filter((one) => one.runs > 0 && one.edges > 0 && !one.environment);
  const liveIds = idsOf(live);
  const jobs = byId(await selectJobs(tx, pluck(live, 'jobId')));
  const ends = groupBy(
    (await selectIoSetEnds(tx, liveIds)).filter(({ bundle }) => bundle > 0),
    (end) => end.ioSetId,
  );
  const statements = groupBy(await selectIoSetStatements(tx, liveIds), (one) => one.ioSetId);
  const states = live.map((ioSet): [string, KnownIoSet] => {
    const job = jobs.get(ioSet.jobId ?? '');
    const bundles = groupBy(
      sortBy(ends.get(ioSet.id) ?? [], (end) => end.bundle),
      (end) => end.bundle,
    );
    return [
      ioSet.id,
      {
        footprint: ioSet,
        job: job ? nameOf(job) : null,
        bundles: Array.from(bundles.values(), (own) => {
          const on = (side: string): string[] =>
            sortedSet(own.flatMap((end) => (end.side === side ? end.datasetId : [])));
          return { input: on('input'), output: on('output') };
        }),
        statementIds: sortedSet(statements.get(ioSet.id)?.map(({ statementId }) => statementId) ?? []),
      },
    ];
  });
  await ioSetHistory.record(tx, ids, new Map(states), now);
};
