import { insertJobLinks, type JobLink, putJobs, selectJobLinks, selectJobs } from '@/db/queries/jobs';
import { selectRunsByRunId } from '@/db/queries/runs';
import type { Transaction } from '@/db/store';
import { byId, groupBy, sameJson } from '@/lib/base/collections';
import type { LineageEvent } from '@/lib/openlineage/event';
import { isUuid } from '@/lib/openlineage/naming';
import { jobIdOf } from './identity';
import { ancestorsOf, asJobs, foldJob, type Job, processingOf } from './job-facts';
import type { RunChange } from './project-footprints';
import { current } from './stamp';

export interface ProjectedJobs {
  jobs: Map<string, Job>;
  /** The jobs that may now belong to another activity. */
  unsettled: Set<string>;
}

const bearingOnActivity = ({ facts }: Job): unknown => [
  processingOf(facts).purpose,
  ancestorsOf(facts),
  current(facts.declared)?.withdrawn,
];

const linked = (a: string, b: string, kind: JobLink['kind']): JobLink[] => [
  { jobId: a, otherId: b, kind },
  { jobId: b, otherId: a, kind },
];

export async function projectJobs(tx: Transaction, events: LineageEvent[]): Promise<ProjectedJobs> {
  const reports = events.flatMap((event) =>
    event.job ? { id: jobIdOf(event.job.name), name: event.job.name, event } : [],
  );
  const stored = byId(asJobs(await selectJobs(tx, new Set(reports.map(({ id }) => id)))));
  const jobs = new Map(stored);
  for (const { id, name, event } of reports) {
    const at = event.time.ms;
    const held = jobs.get(id);
    jobs.set(id, {
      id,
      environment: event.environment,
      namespace: name.namespace,
      name: name.name,
      firstSeen: Math.min(held?.firstSeen ?? at, at),
      lastSeen: Math.max(held?.lastSeen ?? at, at),
      facts: foldJob(held?.facts ?? {}, event),
    });
  }
  await putJobs(tx, jobs.values());

  const unsettled = [...jobs.values()].filter((job) => {
    const before = stored.get(job.id);
    return !before || !sameJson(bearingOnActivity(before), bearingOnActivity(job));
  });
  await insertJobLinks(
    tx,
    unsettled.flatMap((job) => ancestorsOf(job.facts).flatMap((name) => linked(job.id, jobIdOf(name), 'family'))),
  );
  return { jobs, unsettled: new Set(unsettled.map(({ id }) => id)) };
}

/** An id such as "1" or the nil UUID is shared by accident, and says nothing about the jobs. */
const isUnique = (runId: string | null): runId is string => runId !== null && isUuid(runId) && !/^[0-]+$/.test(runId);

/** Links the jobs that report under one runId, and returns those that are newly linked. */
export async function linkSharedRuns(tx: Transaction, changes: RunChange[]): Promise<string[]> {
  const fresh = changes.filter(({ before }) => !before).map(({ after }) => after);
  const runIds = fresh.map((run) => run.runId).filter(isUnique);
  if (runIds.length === 0) return [];
  const sharing = groupBy([...(await selectRunsByRunId(tx, runIds)), ...fresh], (run) => run.runId);
  const links = fresh.flatMap(({ jobId, runId }) =>
    ((isUnique(runId) && sharing.get(runId)) || []).flatMap((other) =>
      jobId && other.jobId && other.jobId !== jobId ? linked(jobId, other.jobId, 'shared-run') : [],
    ),
  );
  if (links.length === 0) return [];
  const key = (link: JobLink): string => link.jobId + link.otherId + link.kind;
  const known = new Set((await selectJobLinks(tx, new Set(links.map((link) => link.jobId)))).map(key));
  const added = links.filter((link) => !known.has(key(link)));
  await insertJobLinks(tx, added);
  return added.map((link) => link.jobId);
}
