import { insertJobLinks, type JobLink, putJobs, selectJobs } from '@/db/queries/jobs';
import { insertFormerIds, insertJobSpellings, selectJobSpellingsById } from '@/db/queries/spellings';
import type { Transaction } from '@/db/store';
import { byId, idsOf, pluck, sameJson } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { nameWithoutSecrets } from '@/lib/openlineage/naming';
import { jobIdOf } from '../identity';
import { ancestorsOf, foldJob, type Job, processingOf } from '../job-facts';
import { PROVISIONAL_NAME, type ResolvedEvent } from '../naming/resolve-event';
import { current } from '../stamp';

export interface ProjectedJobs {
  jobs: Map<string, Job>;
  /** The jobs that may now belong to another activity. */
  unresolved: Set<string>;
}

const bearingOnActivity = ({ facts }: Job): unknown => [
  processingOf(facts).purpose,
  ancestorsOf(facts),
  current(facts.declared)?.withdrawn,
  facts.touchesData,
  facts.reads,
  facts.writes,
];

export const linked = (a: string, b: string, kind: JobLink['kind']): JobLink[] => [
  { jobId: a, otherId: b, kind },
  { jobId: b, otherId: a, kind },
];

/** Stores the names that jobs were sent under, and returns the jobs that have a new one: it may have been assigned. */
async function addSpellings(tx: Transaction, events: ResolvedEvent[]): Promise<string[]> {
  const spelt = events.flatMap(({ job, sent, formerJobIds, statement }) => {
    if (!job || !sent.job || (sent.job.name === job.name && formerJobIds.length === 0)) return [];
    const jobId = jobIdOf(job.name);
    const { namespace, name } = nameWithoutSecrets(sent.job.name);
    // The provisional name is that of many jobs.
    const own = name === PROVISIONAL_NAME ? [] : [jobIdOf(sent.job.name)].filter((id) => !formerJobIds.includes(id));
    const formerIds = [
      ...formerJobIds.map((id) => ({ id, currentId: jobId, partial: false })),
      ...own.filter((id) => id !== jobId).map((id) => ({ id, currentId: jobId, partial: statement !== null })),
    ];
    return { id: digest(namespace, name, jobId), jobId, namespace, name, formerIds };
  });
  if (spelt.length === 0) return [];
  const known = byId(await selectJobSpellingsById(tx, new Set(idsOf(spelt))));
  const fresh = spelt.filter(({ id }) => !known.has(id));
  await insertJobSpellings(tx, fresh);
  await insertFormerIds(tx, pluck(spelt, 'formerIds').flat());
  // Names that differ in their password alone are one spelling, and either may have been assigned.
  return spelt.filter(({ id, formerIds }) => !known.has(id) || formerIds.length > 1).map(({ jobId }) => jobId);
}

export async function projectJobs(tx: Transaction, events: ResolvedEvent[]): Promise<ProjectedJobs> {
  const reports = events.flatMap((event) =>
    event.job ? { id: jobIdOf(event.job.name), name: event.job.name, event } : [],
  );
  const stored = byId(await selectJobs(tx, new Set(idsOf(reports))));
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

  const unresolved = [...jobs.values()].filter((job) => {
    const before = stored.get(job.id);
    return !before || !sameJson(bearingOnActivity(before), bearingOnActivity(job));
  });
  const links = unresolved.flatMap(({ id, facts }) => {
    const relatives = [...ancestorsOf(facts).map(jobIdOf), ...(facts.reads ?? []), ...(facts.writes ?? [])];
    return relatives.flatMap((other) => linked(id, other, 'family'));
  });
  await insertJobLinks(tx, links);
  return { jobs, unresolved: new Set([...idsOf(unresolved), ...(await addSpellings(tx, events))]) };
}
