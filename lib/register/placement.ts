import type { JobLink } from '@/db/queries/jobs';
import type { PlacementRow } from '@/db/queries/placements';
import { groupBy, isPresent, sortBy } from '@/lib/base/collections';
import { fitsPattern } from '@/lib/base/pattern';
import { jobIdOf } from '@/lib/lineage/identity';
import { ancestorsOf, type Job, processingOf } from '@/lib/lineage/job-facts';
import { current } from '@/lib/lineage/stamp';
import type { Name } from '@/lib/openlineage/naming';
import { activityOfPurpose, type Policy } from './policy';

export function ruleCatches(rule: Name, job: Name): boolean {
  return fitsPattern(rule.namespace, job.namespace) && fitsPattern(rule.name, job.name);
}

function ownPlacement(job: Job, policy: Policy): PlacementRow | undefined {
  const jobId = job.id;
  if (current(job.facts.declared)?.withdrawn) return { jobId, activityId: null, via: 'facet', viaId: null };
  const assignment = policy.assignments.get(jobId);
  if (assignment) return { jobId, activityId: assignment.body.activityId, via: 'person', viaId: null };
  const { purpose } = processingOf(job.facts);
  if (purpose) return { jobId, activityId: activityOfPurpose(purpose, policy.aliases), via: 'facet', viaId: null };
  const rule = policy.rules.find(({ body }) => ruleCatches(body, job));
  return rule && { jobId, activityId: rule.body.activityId, via: 'rule', viaId: rule.id };
}

/** Where each job belongs. `jobs` must hold every job that `links` connect to any of them. */
export function placeJobs(jobs: Job[], links: JobLink[], policy: Policy): PlacementRow[] {
  const placed = new Map(jobs.map((job) => [job.id, ownPlacement(job, policy)]));
  const sharing = groupBy(
    links.filter((link) => link.kind === 'shared-run'),
    (link) => link.jobId,
  );
  const ancestor = (level: number) => (job: Job) =>
    ancestorsOf(job.facts)
      .slice(level, level + 1)
      .map(jobIdOf);
  const relatives: [PlacementRow['via'], (job: Job) => string[]][] = [
    ['parent', ancestor(0)],
    ['parent', ancestor(1)],
    ['shared-run', (job) => (sharing.get(job.id) ?? []).map((link) => link.otherId)],
  ];
  const inherit = ([via, idsOf]: (typeof relatives)[number]): PlacementRow[] =>
    jobs.flatMap((job) => {
      if (placed.get(job.id)) return [];
      const [first, ...others] = sortBy(
        idsOf(job)
          .map((id) => placed.get(id))
          .filter(isPresent),
        (one) => one.jobId,
      );
      // Relatives that disagree decide nothing.
      const agreed = first && others.every((other) => other.activityId === first.activityId);
      return agreed ? [{ jobId: job.id, activityId: first.activityId, via, viaId: first.jobId }] : [];
    });

  // A weaker relation only counts once the stronger ones have nothing more to give.
  for (let tier = 0; tier < relatives.length; ) {
    const inherited = inherit(relatives[tier] as (typeof relatives)[number]);
    for (const placement of inherited) placed.set(placement.jobId, placement);
    tier = inherited.length > 0 ? 0 : tier + 1;
  }
  return jobs.map((job) => placed.get(job.id) ?? { jobId: job.id, activityId: null, via: null, viaId: null });
}
