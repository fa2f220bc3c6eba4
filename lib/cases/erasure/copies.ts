import { selectDatasets } from '@/db/queries/datasets';
import { selectEdgesOf } from '@/db/queries/edges';
import { selectCompletions } from '@/db/queries/events';
import { selectIoSets, selectTouches } from '@/db/queries/io-sets';
import { selectJobs } from '@/db/queries/jobs';
import { selectRunsSince } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { byId, groupBy, indexBy, mapValues, pluck, sortBy, sortedSet } from '@/lib/base/collections';
import { DAY_MS, isoTime } from '@/lib/base/time';
import type { Run } from '@/lib/lineage/run-facts';
import type { Proof } from '../knowledge';
import { clearCopies, type Vouching, type Write } from './clearing';

export interface Copies {
  /** Where the person is to be deleted. */
  origins: Set<string>;
  /** Those, and all that is downstream. */
  all: Set<string>;
}

/** A run that never reported its end has died, once its job has completed another that began a day after its last word. */
function endOf(run: Run, ofJob: Run[]): number {
  if (run.state !== 'RUNNING') return run.lastSeen;
  const next = ofJob.find(({ state, firstSeen }) => state === 'COMPLETE' && firstSeen > run.lastSeen + DAY_MS);
  return next ? next.firstSeen - 1 : Number.POSITIVE_INFINITY;
}

/** What cleared each copy that is clear now, and the datasets that feed the copies from outside. */
export async function clearedCopies<V extends Vouching & { proof: Proof }>(
  db: Reader,
  { origins, all }: Copies,
  vouchings: V[],
): Promise<{ proofs: Map<string, Proof>; otherSourceIds: string[] }> {
  const touches = (await selectTouches(db, { rootIds: all })).filter(({ side }) => side === 'output');
  const ioSets = byId((await selectIoSets(db, new Set(pluck(touches, 'ioSetId')))).filter(({ runs }) => runs > 0));
  const edges = (await selectEdgesOf(db, ioSets.keys())).filter(({ to }) => all.has(to));
  const sourcesOf = mapValues(
    groupBy(edges, ({ ioSetId, to }) => ioSetId + to),
    (own) => sortedSet(pluck(own, 'from')),
  );
  const targets = groupBy(touches, ({ ioSetId }) => ioSetId);
  const since = vouchings.reduce((first, { at }) => Math.min(first, at), Number.MAX_SAFE_INTEGER);
  const runs = sortBy(
    await selectRunsSince(db, ioSets.keys(), since),
    (run) => run.firstSeen,
    (run) => run.id,
  );
  const byJob = groupBy(runs, ({ jobId }) => jobId);
  const names = byId(await selectDatasets(db, 'id', new Set(runs.flatMap(({ facts }) => facts.replaces ?? []))));
  // What is overwritten under a name that it later leaves is not yet the dataset.
  const rootsOf = (ids: string[] = []): Set<string> =>
    new Set(
      pluck(
        ids.flatMap((id) => names.get(id) ?? []).filter((row) => row.id === row.rootId || row.vacatedAt === null),
        'rootId',
      ),
    );

  const observed = new Set(edges.flatMap(({ ioSetId, from, to }) => (ioSets.get(ioSetId)?.isStatic ? [] : from + to)));
  const standing = new Map(
    edges
      .filter(({ from, to }) => all.has(from) && !observed.has(from + to))
      .map((edge) => [edge.from + edge.to, { from: edge.from, to: edge.to }]),
  );
  const writes = runs.flatMap((run) => {
    const [replaced, emptied, views] = [
      rootsOf(run.facts.replaces),
      rootsOf(run.facts.empties),
      rootsOf(run.facts.views),
    ];
    const counts = run.state === 'COMPLETE' && run.facts.failedAt === undefined && run.firstSeen > since;
    const span = { run, start: run.firstSeen, end: endOf(run, byJob.get(run.jobId) ?? []) };
    return (targets.get(run.ioSetId) ?? []).map(({ rootId: target }): Write & { run: Run } => {
      const read = sourcesOf.get(run.ioSetId + target) ?? [];
      const sources = read.filter((id) => all.has(id));
      for (const from of views.has(target) ? sources : []) standing.set(from + target, { from, to: target });
      // What is filled from no reported source may be filled from a backup.
      const isExplained = read.length > 0 || emptied.has(target);
      // The person came into an origin from outside, and a load from there may bring them back.
      const isReloaded = origins.has(target) && sources.length < read.length;
      return { ...span, target, sources, replaces: counts && replaced.has(target) && isExplained && !isReloaded };
    });
  });

  const cleared = clearCopies({
    writes,
    vouchings,
    standing: [...standing.values()].filter(({ from, to }) => from !== to),
  });
  const clearing = [...cleared.values()].flatMap((one) => ('run' in one ? one.run : []));
  const events = indexBy(await selectCompletions(db, pluck(clearing, 'runId')), ({ runId }) => runId);
  const jobs = byId(await selectJobs(db, pluck(clearing, 'jobId')));
  const proofs = mapValues(cleared, (one): Proof => {
    if ('proof' in one) return one.proof;
    const { runId, jobId, eventId, lastSeen } = one.run;
    const { namespace = '', name = '' } = jobs.get(jobId ?? '') ?? {};
    return {
      at: isoTime(lastSeen),
      job: { namespace, name },
      runId: runId ?? '',
      eventId: events.get(runId)?.id ?? eventId,
    };
  });
  return { proofs, otherSourceIds: sortedSet(pluck(edges, 'from').filter((id) => !all.has(id))) };
}
