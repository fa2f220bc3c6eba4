import type { IoSetRow } from '@/db/queries/io-sets';
import { selectJobs } from '@/db/queries/jobs';
import type { Reader } from '@/db/store';
import { byId, isPresent, mapFrom, pluck, sortBy, sortedSet } from '@/lib/base/collections';
import { historyOf } from '@/lib/evidence/history';
import { sortByName } from '@/lib/lineage/datasets';
import { purposeId } from '@/lib/lineage/identity';
import type { Name } from '@/lib/openlineage/naming';
import { type AssignmentIndex, loadUses } from '../assignment/assignment-index';
import type { Catalogue } from '../catalogues/catalogue';
import type { Origin } from '../record/origin';
import { type Proposal, showsPersonalData } from './claims';
import { loadJobClaims } from './dataset-evidence';
import { proposalsFor, reportedOwner } from './proposals';
import { jobsSinceRetirement } from './since-retirement';

export interface DatasetUse {
  /** Its own name comes first. */
  dataset: { id: string; names: Name[] };
  side: 'input' | 'output';
  personal: boolean;
}

/** What the events say about one activity. */
export interface Evidence {
  /** The purpose that names the activity until somebody has touched it. */
  purpose: { name: string; origin: Origin } | null;
  jobs: (Name & { id: string })[];
  uses: DatasetUse[];
  proposals: Proposal[];
  /** As the pipelines name them. It gives nobody any right. */
  owner: { name: string; origin: Origin } | null;
  /** The ids of the jobs that were reported after it was retired, if there are any. */
  sinceRetirement?: string[];
}

export const NO_EVIDENCE: Evidence = { purpose: null, jobs: [], uses: [], proposals: [], owner: null };

/** Each run says the same again in a newer event. That is no change. */
export const evidenceHistory = historyOf<Evidence>('activity', (evidence) =>
  JSON.stringify(evidence, (key, value) => (key === 'events' ? undefined : value)),
);

function namingPurpose(id: string, ioSets: IoSetRow[]): Evidence['purpose'] {
  const naming = sortBy(ioSets, ({ purpose }) => (purpose !== null && purposeId(purpose) === id ? 1 : 0)).at(-1);
  return naming?.purpose ? { name: naming.purpose, origin: { kind: 'evidenced', events: [naming.eventId] } } : null;
}

/** For those of the activities that have any. */
export async function gatherEvidence(
  db: Reader,
  assignmentIndex: AssignmentIndex,
  catalogue: Catalogue,
  { ids, asOf }: { ids?: string[]; asOf?: number },
): Promise<Map<string, Evidence>> {
  const activityIds = (ids ?? [...assignmentIndex.ioSets.keys()].filter(isPresent)).filter((id) =>
    assignmentIndex.ioSets.has(id),
  );
  const uses = await loadUses(db, assignmentIndex, activityIds, asOf);
  const jobIdsOf = (id: string): string[] => sortedSet(pluck(assignmentIndex.ioSets.get(id) ?? [], 'jobId'));
  const jobs = byId(
    (await selectJobs(db, activityIds.flatMap(jobIdsOf))).map(({ id, namespace, name }) => ({ id, namespace, name })),
  );
  const claims = await loadJobClaims(db, [...jobs.keys()], asOf);
  const sinceRetirement = await jobsSinceRetirement(db, assignmentIndex, activityIds, asOf);

  return mapFrom(activityIds, (id): Evidence => {
    const ioSets = assignmentIndex.ioSets.get(id) ?? [];
    const used = uses.get(id) ?? [];
    // A job's tags are today's, so they count only where it belongs today. Whoever owns a dashboard does not own its models.
    const jobClaims = jobIdsOf(id).flatMap((jobId) => {
      const assignment = assignmentIndex.assignments.get(jobId);
      const own = (claims.get(jobId) ?? []).filter(({ topic }) => topic !== 'owner' || assignment?.via !== 'models');
      return assignment?.activityId === id ? [own] : [];
    });
    return {
      purpose: namingPurpose(id, ioSets),
      jobs: sortByName(jobIdsOf(id).flatMap((jobId) => jobs.get(jobId) ?? [])),
      uses: used.map(({ dataset, side }) => ({
        dataset: { id: dataset.id, names: dataset.names },
        side,
        personal: showsPersonalData(dataset, catalogue),
      })),
      proposals: proposalsFor(ioSets, used, jobClaims, assignmentIndex, catalogue),
      owner: reportedOwner(used, jobClaims),
      sinceRetirement: sinceRetirement.get(id),
    };
  });
}
