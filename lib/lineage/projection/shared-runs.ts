import { insertJobLinks, type JobLink, selectJobLinks, selectJobs } from '@/db/queries/jobs';
import { selectRunsByRunId } from '@/db/queries/runs';
import type { Transaction } from '@/db/store';
import { groupBy, indexBy, pluck, sortByFields, uniqueById } from '@/lib/base/collections';
import { isUuid, type Name } from '@/lib/openlineage/naming';
import { jobIdOf, nameOf } from '../identity';
import { isProvisional, type ResolvedEvent } from '../naming/resolve-event';
import type { RunUpdate } from './io-sets';
import { linked } from './jobs';

export interface SharedRuns {
  /** The jobs that a shared runId has newly linked. */
  linked: string[];
  /** By run: the name that its provisional job has turned out to have. */
  named: Map<string, Name>;
}

/** An id such as "1" or the nil UUID is shared by accident, and says nothing about the jobs. */
const isUnique = (runId: string | null): runId is string => runId !== null && isUuid(runId) && !/^[0-]+$/.test(runId);

/** Links the jobs that report under one runId, unless one of them is the other before it knew its name. */
export async function linkSharedRuns(
  tx: Transaction,
  changes: RunUpdate[],
  events: ResolvedEvent[],
): Promise<SharedRuns> {
  const shared: SharedRuns = { linked: [], named: new Map() };
  const fresh = changes.filter(({ before }) => !before).map(({ after }) => after);
  const runIds = pluck(fresh, 'runId').filter(isUnique);
  if (runIds.length === 0) return shared;
  const runs = uniqueById([...(await selectRunsByRunId(tx, runIds)), ...fresh]);
  const groups = [...groupBy(runs, (run) => run.runId)].filter(([runId, own]) => isUnique(runId) && own.length > 1);
  if (groups.length === 0) return shared;

  const stored = await selectJobs(tx, new Set(groups.flatMap(([, own]) => pluck(own, 'jobId'))));
  const names = indexBy([...stored.map(nameOf), ...events.flatMap(({ job }) => job?.name ?? [])], jobIdOf);
  const links = groups.flatMap(([runId, own]) => {
    const reports = own.flatMap(({ id, jobId }) => {
      const job = names.get(jobId ?? '');
      return job ? { id, job } : [];
    });
    const final = sortByFields(pluck(reports, 'job'), 'name').filter((job) => !isProvisional(job, runId));
    for (const { id, job } of reports.filter((one) => isProvisional(one.job, runId))) {
      const name = final.find(
        (one) => one.namespace === job.namespace && (one.environment ?? null) === (job.environment ?? null),
      );
      if (name) shared.named.set(id, name);
    }
    return final.flatMap((one, at) =>
      final.slice(0, at).flatMap((other) => linked(jobIdOf(one), jobIdOf(other), 'shared-run')),
    );
  });
  if (links.length === 0) return shared;
  const key = (link: JobLink): string => link.jobId + link.otherId + link.kind;
  const known = new Set((await selectJobLinks(tx, new Set(pluck(links, 'jobId')))).map(key));
  const added = links.filter((link) => !known.has(key(link)));
  await insertJobLinks(tx, added);
  return { ...shared, linked: pluck(added, 'jobId') };
}
