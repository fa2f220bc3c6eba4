import type { AssignmentRow } from '@/db/queries/assignments';
import type { JobLink } from '@/db/queries/jobs';
import { groupBy, idsOf, isPresent, sortBy } from '@/lib/base/collections';
import { fitsPattern } from '@/lib/base/pattern';
import { jobIdOf } from '@/lib/lineage/identity';
import { ancestorsOf, type Job, processingOf } from '@/lib/lineage/job-facts';
import { current } from '@/lib/lineage/stamp';
import { dbtNodeKind } from '@/lib/openlineage/dbt';
import { fitsJobName } from '@/lib/openlineage/name-pattern';
import type { Name } from '@/lib/openlineage/naming';
import { activityOfPurpose, type Policy } from './policy';

export function ruleCatches(rule: Name, job: Name): boolean {
  return fitsPattern(rule.namespace, job.namespace) && fitsJobName(rule.name, job.name);
}

function ownAssignment(job: Job, policy: Policy): AssignmentRow | undefined {
  const jobId = job.id;
  if (current(job.facts.declared)?.withdrawn) return { jobId, activityId: null, via: 'facet', viaId: null };
  const assignment = policy.assignments.get(jobId);
  if (assignment) return { jobId, activityId: assignment.body.activityId, via: 'person', viaId: null };
  const { purpose } = processingOf(job.facts);
  if (purpose) return { jobId, activityId: activityOfPurpose(purpose, policy.aliases), via: 'facet', viaId: null };
  const rule = policy.rules.find(({ body }) => ruleCatches(body, job));
  return rule && { jobId, activityId: rule.body.activityId, via: 'rule', viaId: rule.id };
}

/** A job that only serves others, which belong to several activities. It needs none of its own. */
export function servesSeveral({ activityId, via }: Pick<AssignmentRow, 'activityId' | 'via'>): boolean {
  return activityId === null && (via === 'children' || via === 'models');
}

const kindOf = (job: Job): string | null => dbtNodeKind({ name: job, type: current(job.facts.type) });
const parentOf = ({ facts }: Job): string | undefined => ancestorsOf(facts).map(jobIdOf)[0];

/**
 * The models that a dbt node serves. A test or an exposure serves those that write what it reads, or for a source those
 * that read it, and a seed those that read it. A test that names no model's table serves the whole project.
 */
function modelFinder(jobs: Job[]): (job: Job) => string[] {
  const models = jobs.filter((job) => /^(MODEL|SNAPSHOT|SEED)$/.test(kindOf(job) ?? ''));
  const by = (side: 'reads' | 'writes'): ((datasetId: string) => string[] | undefined) => {
    const touches = models.flatMap((job) => (job.facts[side] ?? []).map((datasetId) => ({ datasetId, jobId: job.id })));
    const index = groupBy(touches, ({ datasetId }) => datasetId);
    return (datasetId) => index.get(datasetId)?.map(({ jobId }) => jobId);
  };
  const writersOf = by('writes');
  const readersOf = by('reads');
  const projects = groupBy(models, parentOf);
  return (job) => {
    const kind = kindOf(job);
    const { reads = [], writes = [] } = job.facts;
    if (kind === 'SEED') return writes.flatMap((id) => readersOf(id) ?? []);
    if (kind !== 'TEST' && kind !== 'EXPOSURE') return [];
    const served = reads.flatMap((id) => writersOf(id) ?? readersOf(id) ?? []);
    if (served.length > 0 || kind === 'EXPOSURE' || !parentOf(job)) return served;
    return (projects.get(parentOf(job)) ?? []).map(({ id }) => id);
  };
}

/** Where each job belongs. `jobs` must hold every job that `links` connect to any of them. */
export function placeJobs(jobs: Job[], links: JobLink[], policy: Policy): AssignmentRow[] {
  const placed = new Map(jobs.map((job) => [job.id, ownAssignment(job, policy)]));
  const sharedRuns = links.filter((link) => link.kind === 'shared-run');
  const sharing = groupBy(sharedRuns, (link) => link.jobId);
  const ancestor = (level: number) => (job: Job) =>
    ancestorsOf(job.facts)
      .slice(level, level + 1)
      .map(jobIdOf);
  const assignmentsOf = (ids: string[]): AssignmentRow[] =>
    sortBy(ids.map((id) => placed.get(id)).filter(isPresent), (one) => one.jobId);
  const agreeing = ([first, ...others]: AssignmentRow[]): AssignmentRow | undefined =>
    others.every((other) => other.activityId === first?.activityId) ? first : undefined;

  type Relation = (job: Job) => Omit<AssignmentRow, 'jobId'> | undefined;
  /** Relatives that disagree decide nothing. */
  const follows =
    (via: AssignmentRow['via'], idsOf: (job: Job) => string[]): Relation =>
    (job) => {
      const first = agreeing(assignmentsOf(idsOf(job)));
      return first && { activityId: first.activityId, via, viaId: first.jobId };
    };
  /** Once all that it serves are placed, a job joins their activity, or needs none if they have several. */
  const serves =
    (via: AssignmentRow['via'], idsOf: (job: Job) => string[]): Relation =>
    (job) => {
      const ids = idsOf(job);
      const served = assignmentsOf(ids);
      if (ids.length === 0 || served.length < ids.length) return undefined;
      const first = agreeing(served.filter((one) => one.activityId !== null || servesSeveral(one)));
      return { activityId: first?.activityId ?? null, via, viaId: first?.jobId ?? null };
    };
  // A weaker relation only counts once the stronger ones have nothing more to give.
  const spread = (...relations: Relation[]): void => {
    for (let tier = 0; tier < relations.length; ) {
      const inherited = jobs.flatMap((job) => {
        const assignment = !placed.get(job.id) && relations[tier]?.(job);
        return assignment ? { jobId: job.id, ...assignment } : [];
      });
      for (const assignment of inherited) placed.set(assignment.jobId, assignment);
      tier = inherited.length > 0 ? 0 : tier + 1;
    }
  };

  spread(
    follows('parent', ancestor(0)),
    follows('parent', ancestor(1)),
    follows('shared-run', (job) => (sharing.get(job.id) ?? []).map((link) => link.otherId)),
  );
  // These are not handed down again: a task with no purpose does not take its siblings'.
  const children = groupBy(jobs, parentOf);
  // A task that reports nothing, such as a sensor, waits in the inbox without its DAG.
  const counts = ({ id, facts }: Job): boolean => Boolean(placed.get(id) || facts.touchesData || children.has(id));
  spread(
    serves('models', modelFinder(jobs)),
    serves('children', (job) => (job.facts.touchesData ? [] : idsOf((children.get(job.id) ?? []).filter(counts)))),
  );
  return jobs.map((job) => placed.get(job.id) ?? { jobId: job.id, activityId: null, via: null, viaId: null });
}
